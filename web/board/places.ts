// A view as the places on the table, so that the rest of the client treats Spit and Speed alike.

import { cardName, HIDDEN, isSpit } from "../model/cards";
import { plain, t } from "../text/text";
import type { Rules, View } from "../wire/types";

// Enough for a card to land while the last one is still in the air.
const FACES_SHOWN = 3;

export interface Contents {
  size: number;
  /** The top few face-up cards, bottom to top. */
  faces: string[];
  /** Whether a face-down card lies under them. */
  back: boolean;
  /** Whether the top card is being turned up, and its face is on its way. */
  turning: boolean;
  /** For a centre pile at the slap: how many more cards it has than the other. */
  surplus?: number;
}

function contents(down: string[], up: string[] = []): Contents {
  const faces = up.filter((card) => card !== HIDDEN).slice(-FACES_SHOWN);
  const size = down.length + up.length;
  return { size, faces, back: down.length > 0 || up.includes(HIDDEN), turning: up.includes(HIDDEN) };
}

export function placesOf(view: View): Map<string, Contents> {
  const places = new Map();
  for (const seat of [0, 1]) {
    const piles = isSpit(view)
      ? view.seats[seat].piles.map(({ down, up }) => contents(down, up))
      : view.seats[seat].hand.map((card) =>
          card === HIDDEN ? contents([card]) : contents([], card ? [card] : []),
        );
    for (const [index, pile] of piles.entries()) places.set(`pile-${seat}-${index}`, pile);
    // A replay can show the cards that were hidden; the top one then lies face up.
    places.set(`stock-${seat}`, faceDown(isSpit(view) ? view.seats[seat].spit : view.seats[seat].stock));
  }
  for (const pile of [0, 1]) {
    const held = contents([], view.centre[pile]);
    if (view.phase === "slap") held.surplus = Math.max(0, held.size - view.centre[1 - pile].length);
    places.set(`centre-${pile}`, held);
    if (!isSpit(view)) places.set(`side-${pile}`, faceDown(view.sides[pile]));
  }
  return places;
}

/** The same places with every card face down. */
export function allFaceDown(places: Map<string, Contents>) {
  return new Map([...places].map(([name, { size }]) => [name, contents(Array(size).fill(HIDDEN))]));
}

function faceDown(cards: string[]) {
  return cards.at(-1) === HIDDEN ? contents(cards) : contents(cards.slice(0, -1), cards.slice(-1));
}

/** `owner` is a seat, or the number of a centre or side pile. */
export function parsePlace(name: string) {
  const [kind, owner, index] = name.split("-");
  return { kind, owner: Number(owner), index: Number(index) };
}

/**
 * What a screen reader says for a place.
 * @param names The players'.
 */
export function placeLabel(name: string, { faces, size }: Contents, rules: Rules, names: string[]) {
  const { kind, owner, index } = parsePlace(name);
  const place = ["centre", "side"].includes(kind)
    ? t(`place.${kind}.${owner}`)
    : plain(t(`place.${kind}.${rules.game}`, { name: names[owner], number: index + 1 }));
  const top = faces.at(-1);
  if (size === 0) return t("place.empty", { place });
  const card = top ? cardName(top, rules) : t("place.faceDown");
  return t("place.holds", { place, card, count: size });
}
