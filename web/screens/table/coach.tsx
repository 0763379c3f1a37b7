// The tutorial: each step is a prepared position on the server, and is done by playing it.

import { useSignal } from "@preact/signals";
import { host } from "../../host/host";
import { cardsLeft } from "../../model/cards";
import type { TableModel } from "../../model/table-model";
import { Timer } from "../../platform/lifetime";
import { levelToAskFor } from "../../setup/opponent";
import { LearnButton } from "../../setup/rules";
import { openTable } from "../../setup/tables";
import { inFull } from "../../setup/ways";
import { t } from "../../text/text";
import { Row, useLifetime, WaitingButton, Zone } from "../../ui";
import type { GameEvent, Rules } from "../../wire/types";
import type { Props } from "./at-table";
import "./coach.css";

/** The last of each ends with its round. `mistake` is a card that fits, but makes the learner try again. */
const STEPS: Record<string, [lesson: string, plays: number, mistake?: string][]> = {
  spit: [
    ["spit-play", 3],
    ["spit-corner", 3],
    ["spit-turn", 2],
    ["spit-shift", 1],
    ["spit-stuck", 1],
    ["spit-run", 3, "TD"],
    ["spit-slap", Infinity],
  ],
  speed: [
    ["speed-play", 3],
    ["speed-corner", 3],
    ["speed-draw", 1],
    ["speed-stuck", 1],
    ["speed-run", 3, "TD"],
    ["speed-finish", Infinity],
  ],
};
const PRAISE_MS = 1100;
const RETRY_MS = 3200;

/** The step to go on from, after a reload or in another browser. The table knows its last lesson. */
function stepReached({ table, view }: TableModel) {
  const step = Math.max(
    0,
    STEPS[view.rules.game].findIndex(([lesson]) => lesson === table.lesson),
  );
  const tookLess = view.round > 1 && cardsLeft(view, 0) <= cardsLeft(view, 1);
  return tookLess || view.winner === 0 ? step + 1 : step;
}

export function Coach({ at: { model, send }, game }: Props & { game: Rules["game"] }) {
  const steps = STEPS[game];
  const step = useSignal(0);
  /** The text that follows a try, in place of the lesson's. */
  const verdict = useSignal("");
  useLifetime((lifetime) => {
    const timer = new Timer(lifetime);
    let played = 0;
    function begin(index: number) {
      step.value = index;
      verdict.value = "";
      played = 0;
      if (steps[index]) send({ type: "lesson", name: steps[index][0] });
    }
    function follow(events: GameEvent[]) {
      played += events.filter((event) => event.type === "move" && event.move.startsWith("play")).length;
      const take = events.find((event) => event.type === "take");
      const [, plays, mistake] = steps[step.value];
      const isWrongCard = events.some((event) => event.type === "move" && mistake && event.card === mistake);
      if (isWrongCard || (take && take.counts[0] > take.counts[1])) {
        verdict.value = isWrongCard ? `tutorial.wrongCard.${game}` : "tutorial.wrongPile";
        timer.start(RETRY_MS, () => begin(step.value));
      } else if (take || events.at(-1)?.type === "game_over" || played >= plays) {
        verdict.value = "tutorial.good";
        timer.start(PRAISE_MS, () => begin(step.value + 1));
      }
    }
    model.subscribe((change) => {
      if (change.type !== "state" || timer.running || !steps[step.value]) return;
      // A lost connection may have swallowed the request for the step, or the news of a play.
      if (change.reconnected) begin(step.value);
      else follow(model.state.events);
    }, lifetime);
    begin(stepReached(model));
  });
  const [lesson] = steps[step.value] ?? [];
  return (
    // The slip usually lies on the partner's cards, but blocking them needs them in view.
    <Zone name="note" look={lesson === "spit-run" ? "note coach below" : "note coach"} aria-live="polite">
      <div class="slip">
        {lesson && <small>{t("tutorial.step", { step: step.value + 1, steps: steps.length })}</small>}
        <p>{t(verdict.value || (lesson ? `lesson.${lesson}` : `tutorial.done.${game}`))}</p>
        {!lesson && host.canMakeTables && (
          <Row>
            <WaitingButton
              label={t("tutorial.play")}
              look="primary"
              onClick={() =>
                openTable({
                  opponent: "computer",
                  level: levelToAskFor(inFull({ game })),
                  rules: { game },
                })
              }
            />
            <LearnButton game={game === "spit" ? "speed" : "spit"} />
          </Row>
        )}
      </div>
    </Zone>
  );
}
