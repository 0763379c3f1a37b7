// What both players see before the first flip: the rules, the handicaps, and what they may still change.

import { handicapText, latencyWarning } from "../../../model/status";
import { describeRules } from "../../../setup/house-rules";
import { t } from "../../../text/text";
import { type Parent, Row } from "../../../ui";
import type { Props } from "../at-table";
import { ChangeGameButton, HandicapButton } from "../changes";
import { contestText } from "../family/turns";
import "./terms.css";

const LONGEST_BESIDE_BUTTONS = 20;

/** @param children More buttons. */
export function Terms({ at, hasButtons = true, children }: Props & Parent & { hasButtons?: boolean }) {
  const { model } = at;
  const { table, seats, names } = model;
  const { rules } = model.view;
  const described = describeRules({ rules, auto: table.auto });
  const isLong = described.length > LONGEST_BESIDE_BUTTONS;
  const head_start = table.players.map((player) => player?.head_start ?? 0);
  const gap_ms = table.players.map((player) => player?.gap_ms ?? 0);
  // On one device there is no room for the handicaps here, and both name plates have them.
  const remarks = [
    seats.length < 2 && handicapText({ head_start, gap_ms }, names),
    latencyWarning(model),
  ].filter(Boolean);
  return (
    <>
      {table.contest && <p class="contest">{contestText(model)}</p>}
      <div class="terms">
        <p class={isLong ? "long" : ""}>
          <b>{t(`game.${rules.game}`)}</b>
          <span class={hasButtons && !isLong ? "before-buttons" : ""}> · </span>
          {described}
        </p>
        {hasButtons && (
          <Row>
            <ChangeGameButton at={at} look="small" />
            <HandicapButton at={at} look="small" />
            {children}
          </Row>
        )}
      </div>
      {remarks.length > 0 && <p class="remarks">{remarks.join(" ")}</p>}
    </>
  );
}
