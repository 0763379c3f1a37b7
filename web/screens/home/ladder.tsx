// Choosing the computer: a button for the first screen, and the ladder that it opens.

import { aboutOpponent, LEVELS, opponentName, rungOf } from "../../model/ladder";
import { remember, settings } from "../../settings/settings";
import { Rung, Rungs } from "../../setup/rungs";
import { t } from "../../text/text";
import { closing, focusOnArrival, Icon, openDialog, type Parent, Sheet } from "../../ui";
import "./ladder.css";

type Props = { game: string; level: number; beaten: number[] };

export function LadderButton(props: Props) {
  const rung = rungOf(props.level);
  const [title, remark] = settings.matchMe
    ? [t("level.matchMe"), opponentName(rung)]
    : [opponentName(rung), t("level.short", { count: rung })];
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

function Ladder({ game, beaten }: Props) {
  return (
    <Sheet title={t("ladder.title", { game: t(`game.${game}`) })} look="ladder">
      <Step>
        <Words title={t("level.matchMe")} remark={t("level.matchMe.about")} />
      </Step>
      {LEVELS.map((level) => (
        <Step key={level} level={level}>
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
function Step({ level, children }: Parent & { level?: number }) {
  const isChosen = level === (settings.matchMe ? undefined : rungOf(settings.level));
  const choose = closing(() => remember(level ? { matchMe: false, level } : { matchMe: true }));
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
