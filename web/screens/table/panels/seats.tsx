// Coming and going: who is not there, and what can be done about their seat.

import { host } from "../../../host/host";
import { seatFaces } from "../../../model/names";
import { stallText } from "../../../model/status";
import type { TableModel } from "../../../model/table-model";
import { settings } from "../../../settings/settings";
import { findAnotherOpponent } from "../../../setup/quick-match";
import { t } from "../../../text/text";
import { Button, closing, Dots, Icon, Portrait, Row } from "../../../ui";
import type { ClientMessage } from "../../../wire/types";
import type { ButtonProps, Props } from "../at-table";
import { useTicks } from "../clock";
import { Awaited } from "../family/turns";
import { LineNews } from "../invitation";
import { Panel } from "./panel";

/**
 * Between games, a watcher can take a seat that is free or whose player is not there, and a player can
 * free such a seat.
 */
function seatOffers(model: TableModel): [label: string, message: ClientMessage][] {
  const { table, seats, names } = model;
  const hasFreeSeat = table.players.includes(null);
  if (!model.offers("seats") || !model.isBetweenGames) return [];
  // A series keeps its two seats until a player or the owner finishes it.
  if (table.format === "first_to" && table.contest?.awaited.length && !hasFreeSeat) return [];
  const absent = [0, 1].filter((seat) => table.players[seat]?.present === false && !seats.includes(seat));
  if (seats.length > 0) return absent.map((seat) => [t("seat.free"), { type: "free", seat }]);
  // Those who queue are seated by the table, and nobody may push in before them.
  if (table.queue.length > 0 && !table.yours.includes(table.queue[0])) return [];
  if (hasFreeSeat) return [[t("terms.sit"), { type: "sit" }]];
  return absent.map((seat) => [t("seat.take", { name: names[seat] }), { type: "sit", seat }]);
}

export function SeatButtons({ at, look = "" }: ButtonProps) {
  return seatOffers(at.model).map(([label, message]) => (
    <Button
      key={label}
      label={label}
      look={message.type === "sit" ? `primary take-seat ${look}` : look}
      onClick={() => at.send(message)}
    />
  ));
}

export function StandButton({ at: { model, send }, look }: ButtonProps) {
  if (!model.sharesTable || !model.offers("seats")) return null;
  return <Button label={t("terms.stand")} look={look} onClick={closing(() => send({ type: "stand" }))} />;
}

/** The way on from a strangers' table. */
export function AnotherOpponentButton({ at: { model }, look }: ButtonProps) {
  const { opponent, yours } = model.table;
  if (opponent !== "stranger" || yours.length === 0 || !host.canPairStrangers) return null;
  return (
    <Button label={t("queue.again")} look={look} onClick={() => findAnotherOpponent(model.view.rules.game)} />
  );
}

export function SomeoneAway({ at }: Props) {
  const { table, names, missing } = at.model;
  const isAbandoned = table.phase !== "setup" && table.may_put_aside;
  return (
    <Panel
      at={at}
      title={isAbandoned ? t("paused.title") : t("missing.player", { name: names[missing] })}
      picture={
        <>
          <Icon name="wait" />
          <Portrait face={seatFaces(table)[missing]} name={names[missing]} />
        </>
      }
    >
      {table.phase === "setup" ? (
        <AwayBefore at={at} />
      ) : isAbandoned ? (
        <Abandoned at={at} />
      ) : (
        <AwayDuring at={at} />
      )}
      <LineNews at={at} />
      <Awaited at={at} />
    </Panel>
  );
}

function AwayBefore({ at }: Props) {
  const { model } = at;
  const text =
    seatOffers(model).length === 0 ? "seat.waiting" : model.you === null ? "seat.mayTake" : "seat.mayFree";
  return (
    <>
      <p class={text === "seat.mayTake" ? "take-seat" : ""}>{t(text)}</p>
      <Clock words={useClock(model)} />
      <Row>
        <SeatButtons at={at} />
        <AnotherOpponentButton at={at} />
      </Row>
    </>
  );
}

function Abandoned({ at }: Props) {
  return (
    <>
      <p class="take-seat">{t("missing.bothGone")}</p>
      <Button
        label={t("missing.putAside")}
        look="primary take-seat"
        onClick={() => at.send({ type: "put_aside" })}
      />
    </>
  );
}

function AwayDuring({ at: { model, send } }: Props) {
  const { players, yours, claim_in_ms } = model.table;
  const clock = useClock(model);
  const mayClaim = model.you !== null && claim_in_ms !== null && model.remainingMs(claim_in_ms) === 0;
  // A player who opened a second browser before leaving the first only watches there, as nobody. The page
  // goes by the name, and the host by the key.
  const isOwnAway = players.some(
    (player) => player?.present === false && Object.values(settings.players).includes(player.name),
  );
  return (
    <>
      <p>{t(mayClaim ? "missing.mayClaim" : "missing.paused")}</p>
      {mayClaim ? (
        <Button label={t("missing.claim")} look="primary" onClick={() => send({ type: "claim" })} />
      ) : (
        <Clock words={clock} />
      )}
      {isOwnAway && yours.length === 0 && model.offers("seats") && (
        <Button label={t("replaced.takeBack")} look="primary" onClick={() => send({ type: "sit" })} />
      )}
    </>
  );
}

/** The time until a claim or a forfeit, in words; empty if there is none for this screen. */
function useClock(model: TableModel) {
  useTicks(model).value;
  const count = Math.ceil(model.remainingMs(model.table.claim_in_ms ?? 0) / 1000);
  return model.you === null ? "" : count > 0 ? t("missing.claimIn", { count }) : stallText(model);
}

function Clock({ words }: { words: string }) {
  return words ? <p role="timer">{words}</p> : <Dots />;
}
