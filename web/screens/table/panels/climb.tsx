// After a game against the computer: the tick and the card back that it has won, and the next opponent.

import { useLayoutEffect } from "preact/hooks";
import { LEVELS, opponentFace, opponentName, rungOf } from "../../../model/ladder";
import { backOf, chooseBack } from "../../../setup/backs";
import { rulesToSend } from "../../../setup/house-rules";
import { chooseOpponent, ladderOf, levelToAskFor, levelToMeet, moveOn } from "../../../setup/opponent";
import { Rung, Rungs } from "../../../setup/rungs";
import { openTable } from "../../../setup/tables";
import { t } from "../../../text/text";
import { historyNote, noteInHistory, Portrait, WaitingButton } from "../../../ui";
import { CardBack } from "../../../ui/card-back";
import type { Props } from "../at-table";
import { nextSetup } from "../changes";
import "./climb.css";

export function Climb({ at: { model, keyOf } }: Props) {
  const { table, view } = model;
  const level = table.players[1]?.level;
  const [gains] = table.gains;
  if (!level || !gains || view.winner !== 0 || table.challenge) return null;
  const { tick, beaten } = gains;
  const rung = rungOf(level);
  const name = opponentName(rung);
  const isTop = beaten.length === LEVELS.length && Boolean(tick || rung === LEVELS.length);
  const player = keyOf(table.players[0]?.member) ?? "";
  const isInUse = backOf(player) === tick;
  const isMissed = !beaten.includes(rung) && !table.daily && !table.result?.broken_off;
  return (
    <div class="climb">
      {tick && (
        <button type="button" class="prize" onClick={() => player && chooseBack(player, tick)}>
          <CardBack level={tick} />
          <span class="words">
            <b>{isTop ? t("ladder.complete") : t("ladder.firstWin", { name })}</b>
            <small aria-live="polite">{t(isInUse ? "ladder.back.inUse" : "ladder.back")}</small>
          </span>
          <Rung level={tick} beaten={beaten} />
        </button>
      )}
      <Rungs beaten={beaten} current={rung} />
      {!tick && isTop && <p class="remarks">{t("ladder.complete")}</p>}
      {isMissed && <p class="remarks">{t("ladder.noTick")}</p>}
    </div>
  );
}

/** The main button leads to the opponent whom the first screen would give. */
export function NextOpponent({ at }: Props) {
  const { table, view } = at.model;
  const [own, computer] = table.players;
  const [level, step] = [computer?.level ?? 0, table.result?.step ?? 0];
  const player = at.keyOf(own?.successor ?? own?.member) ?? "";
  const { rules, auto } = nextSetup(at);
  useLayoutEffect(() => {
    const played = at.keyOf(own?.member);
    if (!played || computer?.matches_you || historyNote().climbed === table.game) return;
    noteInHistory({ climbed: table.game });
    moveOn(view.rules, level, step, played);
  }, []);
  const chosen = levelToAskFor(rules, player);
  const next = rungOf(levelToMeet(rules, table.next_level, player));
  const isNew = next !== rungOf(level);
  const rematch = () => at.send({ type: "rematch", even: false });
  function meet(wanted: number | undefined) {
    if (wanted === (computer?.matches_you ? undefined : level)) return rematch();
    if (own?.successor) noteInHistory({ player });
    return openTable({ opponent: "computer", level: wanted, rules: rulesToSend(rules), auto });
  }
  function stay() {
    if (chosen) chooseOpponent(rules, rungOf(level), player);
    return meet(computer?.matches_you ? rungOf(level) : level);
  }
  const words = !isNew ? "rematch.same" : next > level ? "ladder.next" : "ladder.easier";
  return (
    <>
      <WaitingButton
        icon={isNew ? "play" : "again"}
        look="with-face primary next-opponent"
        onClick={() => meet(chosen)}
      >
        <Portrait face={opponentFace(next)} />
        {t(words, { name: opponentName(next) })}
      </WaitingButton>
      {isNew && ladderOf(rules) === ladderOf(view.rules) && (
        <WaitingButton label={t("rematch.same")} icon="again" onClick={stay} />
      )}
    </>
  );
}
