// The table of a replay, and its controls: play, pause, step, scrub, speed, rounds and hidden cards.

import { useMemo } from "preact/hooks";
import { clock, number } from "../../text/figures";
import { t } from "../../text/text";
import { BoardView, IconButton, Plate, Select, Zone } from "../../ui";
import type { Contender } from "../../wire/types";
import { ChoiceInWords } from "./coaching";
import type { Projector } from "./projector";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

type ProjectionProps = { projector: Projector; names: string[]; players: Contender[] };

export function Projection({ projector, names, players }: ProjectionProps) {
  const { board, scenes, index, speed, isPlaying, showsHidden } = projector;
  const { caption, atMs, view } = projector.scene.value;
  const advice = projector.advice.value;
  const rounds = useMemo(() => [...new Set(scenes.map((scene) => scene.view.round))], [scenes]);
  function closeAdvice() {
    projector.advice.value = undefined;
    board.element.focus();
  }
  return (
    <div class="projection">
      <BoardView board={board}>
        {[0, 1].map((seat) => (
          <Plate
            key={seat}
            seat={seat}
            isFar={seat === 1}
            names={names}
            view={projector.view}
            hasHelp={players[seat].help}
          />
        ))}
        <Zone name="prompt-0" look="prompt" role="status">
          <span>{!projector.isAdvised.value && caption}</span>
        </Zone>
      </BoardView>
      <div class="paper advice" role="status" hidden={!advice}>
        {advice && <ChoiceInWords choice={advice.choice} rules={view.rules} aside={names[advice.seat]} />}
        <IconButton icon="close" label={t("close")} onClick={closeAdvice} />
      </div>
      <div class="transport">
        <div>
          <IconButton icon="back" label={t("replay.back")} onClick={() => projector.step(-1)} />
          <IconButton
            icon={isPlaying.value ? "pause" : "play"}
            label={t(isPlaying.value ? "pause" : "replay.play")}
            onClick={() => projector.toggle()}
          />
          <IconButton icon="forward" label={t("replay.forward")} onClick={() => projector.step(1)} />
          <input
            type="range"
            min={0}
            max={scenes.length - 1}
            value={index.value}
            aria-label={t("replay.position")}
            aria-valuetext={clock(atMs)}
            onInput={({ currentTarget }) => projector.seek(currentTarget.valueAsNumber)}
          />
        </div>
        <div>
          <span class="time">{clock(atMs)}</span>
          <Select
            label={t("replay.speed")}
            choices={SPEEDS.map((one) => [one, `${number(one, 2)}×`])}
            value={speed.value}
            onChange={(one) => (speed.value = one)}
          />
          {rounds.length > 1 && (
            <Select
              label={t("replay.round")}
              choices={rounds.map((round) => [round, t("status.round", { round })])}
              value={view.round}
              onChange={(round) => projector.seek(scenes.findIndex((scene) => scene.view.round === round))}
            />
          )}
          <IconButton
            icon="eye"
            label={t("replay.hidden")}
            aria-pressed={showsHidden.value}
            onClick={() => (showsHidden.value = !showsHidden.value)}
          />
        </div>
      </div>
    </div>
  );
}
