// A view as the places on the table, so that the rest of the client treats Spit and Speed alike.

/** @import { View } from "../wire/types.js" */
import { cardName, HIDDEN, isSpit } from "../model/cards.js";
import { t } from "../text/text.js";

// Enough for a card to land while the last one is still in the air.
const FACES_SHOWN = 3;

/**
 * @typedef {object} Contents
 * @property {number} size
 * @property {string[]} faces The top few face-up cards, bottom to top.
 * @property {boolean} back Whether a face-down card lies under them.
 * @property {boolean} turning Whether the top card is being turned up, and its face is on its way.
 * @property {number} [surplus] For a centre pile at the slap: how many more cards it has than the other.
 */

/**
 * @param {string[]} down
 * @param {string[]} up
 * @returns {Contents}
 */
function contents(down, up = []) {
  const faces = up.filter((card) => card !== HIDDEN).slice(-FACES_SHOWN);
  const size = down.length + up.length;
  return { size, faces, back: down.length > 0 || up.includes(HIDDEN), turning: up.includes(HIDDEN) };
}

/**
 * @param {View} view
 * @returns {Map<string, Contents>}
 */
export function placesOf(view) {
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

/**
 * The same places with every card face down.
 * @param {Map<string, Contents>} places
 */
export function allFaceDown(places) {
  return new Map([...places].map(([name, { size }]) => [name, contents(Array(size).fill(HIDDEN))]));
}

/** @param {string[]} cards */
function faceDown(cards) {
  return cards.at(-1) === HIDDEN ? contents(cards) : contents(cards.slice(0, -1), cards.slice(-1));
}

/**
 * `owner` is a seat, or the number of a centre or side pile.
 * @param {string} name
 */
export function parsePlace(name) {
  const [kind, owner, index] = name.split("-");
  return { kind, owner: Number(owner), index: Number(index) };
}

/**
 * What a screen reader says for a place.
 * @param {string} name
 * @param {Contents} held
 * @param {"spit" | "speed"} game
 * @param {string[]} names The players'.
 */
export function placeLabel(name, { faces, size }, game, names) {
  const { kind, owner, index } = parsePlace(name);
  const place = ["centre", "side"].includes(kind)
    ? t(`place.${kind}.${owner}`)
    : t(`place.${kind}.${game}`, { name: names[owner], number: index + 1 });
  const top = faces.at(-1);
  if (size === 0) return t("place.empty", { place });
  const card = top ? cardName(top) : t("place.faceDown");
  return t("place.holds", { place, card, count: size });
}
