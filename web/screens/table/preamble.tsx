// What people read before their first flip. It lies beside the table, so it covers no card, and goes with the call.

import { useComputed } from "@preact/signals";
import { hasSay, isGathering } from "../../model/company";
import { handicapText } from "../../model/status";
import { t } from "../../text/text";
import { Button } from "../../ui";
import type { Offer } from "../../wire/types";
import type { Props } from "./at-table";
import { isGreeted, questionFor } from "./family/identity";
import { holderText } from "./family/turns";
import { Terms } from "./panels/terms";
import "./preamble.css";

export function Preamble({ at }: Props) {
  const { model } = at;
  const { table, seats } = model;
  const hasCalled = useComputed(
    () => Boolean(model.state.countdown_ms) || seats.every((seat) => model.view.called[seat]),
  ).value;
  if (table.phase !== "setup" || hasCalled || table.opponent === "computer") return null;
  const isGathered = isGathering(table);
  const seated = table.players.flatMap((player) => player?.member ?? []);
  // Two who have the device to themselves know who holds it.
  const holder = isGathered && table.yours.length > seats.length && holderText(model, seated);
  return (
    <section
      class={seats.length === 2 ? "preamble for-two" : "preamble"}
      tabIndex={0}
      aria-label={t("terms.title")}
    >
      {questionFor(at)}
      {holder && <p class="holder">{holder}</p>}
      {isGathered && table.last_handicap && hasSay(model) && (
        <LastHandicap at={at} last={table.last_handicap} />
      )}
      <Terms at={at} hasButtons={!isGreeted(at)} />
    </section>
  );
}

function LastHandicap({ at, last }: Props & { last: Offer }) {
  const handicaps = handicapText(last, at.model.names);
  function accept() {
    for (const seat of [0, 1])
      at.send({ type: "handicap", seat, head_start: last.head_start[seat], gap_ms: last.gap_ms[seat] });
  }
  return (
    <div class="terms last-handicap">
      <p>{handicaps ? t("handicap.last", { handicaps }) : t("handicap.last.none")}</p>
      <Button label={t("handicap.last.use")} look="small" onClick={accept} />
    </div>
  );
}
