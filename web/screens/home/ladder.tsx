// Choosing the computer: a button for the first screen, and the ladder that it opens.

import { aboutOpponent, LEVELS, levelText, opponentName, rungOf } from "../../model/ladder";
import { chooseOpponent, levelToAskFor } from "../../setup/opponent";
import { Rung, Rungs } from "../../setup/rungs";
import { t } from "../../text/text";
import { closing, focusOnArrival, Icon, openDialog, type Parent, Sheet } from "../../ui";
import type { Rules } from "../../wire/types";
import "./ladder.css";

type Props = { rules: Rules; level: number; beaten: number[] };

export function LadderButton(props: Props) {
  const rung = rungOf(props.level);
  const [title, remark] = levelToAskFor(props.rules)
    ? [opponentName(rung), levelText(rung)]
    : [t("level.matchMe"), opponentName(rung)];
  return (
    <button
      type="button"
      class="ladder-button"
      aria-haspopup="dialog"
      onClick={() => openDialog(<Ladder {...props} />)}
    >
      <span class="chosen">
        <span>
          <b>{title}</b> · {remark}
        </span>
        <Icon name="forward" />
      </span>
      <Rungs beaten={props.beaten} current={rung} />
    </button>
  );
}

function Ladder({ rules, beaten }: Props) {
  return (
    <Sheet title={t("ladder.title", { game: t(`game.${rules.game}`) })} look="ladder">
      <Step rules={rules}>
        <Words title={t("level.matchMe")} remark={t("level.matchMe.about")} />
      </Step>
      {LEVELS.map((level) => (
        <Step key={level} rules={rules} level={level}>
          <Rung level={level} beaten={beaten} />
          <Words title={opponentName(level)} remark={aboutOpponent(level)} />
          <span class="unseen">
            {t(beaten.includes(level) ? "ladder.level.beaten" : "level.short", { count: level })}
          </span>
          <span class="number" aria-hidden="true">
            {level}
          </span>
        </Step>
      ))}
      <p class="remarks">{t("ladder.ticks")}</p>
    </Sheet>
  );
}

/** With no level, it is Match me. */
function Step({ rules, level, children }: Parent & { rules: Rules; level?: number }) {
  const isChosen = level === levelToAskFor(rules);
  const choose = closing(() => chooseOpponent(rules, level ?? 0));
  return (
    <button type="button" aria-pressed={isChosen} ref={isChosen ? focusOnArrival : null} onClick={choose}>
      {children}
    </button>
  );
}

function Words({ title, remark }: { title: string; remark: string }) {
  return (
    <span class="words">
      <b>{title}</b> <small>{remark}</small>
    </span>
  );
}
