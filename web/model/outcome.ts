// The end of a round. The engine deals anew at once, so its `deal` event carries the last moment.

import { t } from "../text/text";
import type { GameEvent, View } from "../wire/types";
import { faceAt, HIDDEN, isSpit } from "./cards";

/** The table as it lay when a round ended, and the events up to there. Null if no round ended. */
export function lastMoment(before: View, events: GameEvent[]) {
  const deal = events.find((event) => event.type === "deal");
  return deal?.last
    ? { view: withKnownHands(deal.last, before), events: events.slice(0, events.indexOf(deal)) }
    : null;
}

/**
 * The last moment is a spectator's view. The cards that this viewer still holds should stay face up in it.
 */
function withKnownHands(last: View, before: View): View {
  if (isSpit(last)) return last;
  const played = last.centre.flat();
  const seats = last.seats.map((cards, seat) => {
    const hand = cards.hand.map((card, slot) => {
      const known = faceAt(before, seat, slot);
      return card === HIDDEN && known && !played.includes(known) ? known : card;
    });
    return { ...cards, hand };
  });
  return { ...last, seats };
}

/**
 * How a round ended, in words; empty if it didn't.
 * @param you The seat to address as "you".
 */
export function outcomeText(events: GameEvent[], names: string[], you: number | null) {
  for (const event of events) {
    if (event.type === "deal_dead") return t("outcome.dead");
    if (event.type === "deal_won") {
      const values = { name: names[event.seat], count: event.points };
      return t(event.seat === you ? "outcome.youWonDeal" : "outcome.wonDeal", values);
    }
    if (event.type === "take") {
      const sentences = [you ?? 0, 1 - (you ?? 0)].map((seat) => {
        const values = { name: names[seat], count: event.counts[seat] };
        if (event.piles[seat] === null)
          return t(seat === you ? "outcome.youTookNone" : "outcome.tookNone", values);
        return t(seat === you ? "outcome.youTook" : "outcome.took", values);
      });
      return sentences.join(" ");
    }
  }
  return "";
}
