// What both players see before the first flip: the rules, the handicaps, and what they may still change.

import { hasSay, isGathering } from "../../../model/company";
import { handicapText, latencyWarning } from "../../../model/status";
import { describeRules } from "../../../setup/house-rules";
import { t } from "../../../text/text";
import { Button, openDialog, type Parent, Row } from "../../../ui";
import type { Offer } from "../../../wire/types";
import type { Props } from "../at-table";
import { ChangeGameButton, Handicaps, PlayersButton } from "../changes";
import { questionFor } from "../family/identity";
import { formatText, holderText } from "../family/turns";
import "./slip.css";

/** @param children More buttons. */
export function Terms({ at, children }: Props & Parent) {
  const { model } = at;
  const { table, seats, names } = model;
  const { rules } = model.view;
  const head_start = table.players.map((player) => player?.head_start ?? 0);
  const gap_ms = table.players.map((player) => player?.gap_ms ?? 0);
  const remarks = [
    // On one device there is no room for the handicaps here, and both name plates have them.
    seats.length === 2
      ? rules.game === "speed" && t("terms.openHands")
      : handicapText({ head_start, gap_ms }, names),
    table.daily && t("daily.firstTry"),
    latencyWarning(model),
  ].filter(Boolean);
  const mayHandicap = hasSay(model) && model.offers("handicap") && !table.players.includes(null);
  return (
    <>
      <p>
        <b>{t(`game.${rules.game}`)}</b> · {describeRules({ rules, auto: table.auto })}
      </p>
      {remarks.length > 0 && <p class="remarks">{remarks.join(" ")}</p>}
      <Row>
        {seats.length > 0 && <PlayersButton at={at} look="small" />}
        <ChangeGameButton at={at} look="small" />
        {mayHandicap && (
          <Button
            label={t("handicap.title")}
            look="small"
            onClick={() => openDialog(<Handicaps at={at} />)}
          />
        )}
        {children}
      </Row>
    </>
  );
}

/** Lies on the empty centre, and leaves the call within reach. */
export function Slip({ at }: Props) {
  const { model } = at;
  const { table, seats } = model;
  const isGathered = isGathering(table);
  const seated = table.players.flatMap((player) => player?.member ?? []);
  // Two who have the device to themselves know who holds it.
  const holder = isGathered && table.yours.length > seats.length && holderText(model, seated);
  return (
    <div class="slip">
      {seats.length > 0 && questionFor(at)}
      {holder && <p class="holder">{holder}</p>}
      {isGathered && table.contest && <p class="remarks">{formatText(table)}</p>}
      {isGathered && table.last_handicap && hasSay(model) && (
        <LastHandicap at={at} last={table.last_handicap} />
      )}
      <Terms at={at} />
    </div>
  );
}

function LastHandicap({ at, last }: Props & { last: Offer }) {
  const handicaps = handicapText(last, at.model.names);
  function accept() {
    for (const seat of [0, 1])
      at.send({ type: "handicap", seat, head_start: last.head_start[seat], gap_ms: last.gap_ms[seat] });
  }
  return (
    <div class="last-handicap">
      <p>{handicaps ? t("handicap.last", { handicaps }) : t("handicap.last.none")}</p>
      <Row>
        <Button label={t("handicap.last.use")} look="small" onClick={accept} />
      </Row>
    </div>
  );
}
