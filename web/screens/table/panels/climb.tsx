// After a win against the computer: the ladder with its ticks, and the next opponent.

import { ask } from "../../../host/api";
import { LEVELS, opponentFace, opponentName, rungOf } from "../../../model/ladder";
import type { TableModel } from "../../../model/table-model";
import { remember } from "../../../settings/settings";
import { rulesToSend } from "../../../setup/house-rules";
import { Rungs } from "../../../setup/rungs";
import { openTable } from "../../../setup/tables";
import { t } from "../../../text/text";
import { Portrait, useAnswer, WaitingButton } from "../../../ui";
import type { Profile } from "../../../wire/types";
import type { Props } from "../at-table";
import { nextSetup } from "../changes";

/** The rung whose opponent this screen's player has just beaten, or 0. A set deal is no part of the ladder. */
function rungBeaten({ table, view, you }: TableModel) {
  const level = you !== null && view.winner === you && table.players[1 - you]?.level;
  return level && !table.challenge && !table.daily ? rungOf(level) : 0;
}

/** The rung above that, or 0. */
export function nextRung(model: TableModel) {
  const rung = rungBeaten(model);
  return rung && rung < LEVELS.length ? rung + 1 : 0;
}

/** The ticks come once the archive has told them. */
export function Climb({ at: { model, keyOf } }: Props) {
  const { table, view, seats } = model;
  const rung = rungBeaten(model);
  const key = rung && table.result?.game && table.result.saved && keyOf(table.players[seats[0]]?.member);
  const { answer, error } = useAnswer(async () => (key ? ask<Profile>("/api/me", { key }) : null), [key]);
  if (!key || error) return null;
  const beaten = answer?.[view.rules.game].beaten;
  const isTop = beaten?.length === LEVELS.length && rung === LEVELS.length;
  const remark = isTop ? t("ladder.complete") : beaten?.includes(rung) === false && t("ladder.noTick");
  return (
    <div class="climb">
      <Rungs beaten={beaten ?? []} current={rung} />
      {remark && <p class="remarks">{remark}</p>}
    </div>
  );
}

export function NextOpponentButton({ at, look = "" }: Props & { look?: string }) {
  const level = nextRung(at.model);
  function climb() {
    const { rules, auto } = nextSetup(at);
    remember({ matchMe: false, level });
    return openTable({ opponent: "computer", level, rules: rulesToSend(rules), auto });
  }
  return (
    <WaitingButton look={`with-face ${look}`} onClick={climb}>
      <Portrait face={opponentFace(level)} />
      {t("ladder.next", { name: opponentName(level) })}
    </WaitingButton>
  );
}
