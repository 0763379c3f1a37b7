// Fingers and mice. Each pointer is followed alone, so that two players can have both hands down.

/** @import { Board } from "../board/board.js" */
/** @import { Rect } from "../board/geometry.js" */
/** @import { Hand } from "./hand.js" */
import { parsePlace } from "../board/places.js";

// In widths of a card: how far a tap may slide, and how far from a pile a drop still counts.
const TAP_SLIDE = 0.55;
const DROP_REACH = 0.7;

/**
 * @param {Board} board
 * @param {Map<number, Hand>} hands
 * @param {AbortSignal} signal
 */
export function listenToPointers(board, hands, signal) {
  /** @type {Map<number, {hand: Hand, place: string, card: string, x: number, y: number}>} */
  const grips = new Map();
  let lastPointerMs = -Infinity;

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  const on = (type, listener) => board.root.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    lastPointerMs = event.timeStamp;
    const target = targetOf(event, hands);
    if (!target || event.button !== 0) return;
    const { hand, place } = target;
    const card = place?.startsWith("pile") && board.place(place).held.faces.at(-1);
    // Only a face-up card can be dragged, so all else acts as the finger lands. That is also why a
    // finger that was already down can't slap.
    if (!place || !card) return activate(target);
    if ([...grips.values()].some((grip) => grip.card === card)) return;
    grips.set(event.pointerId, { hand, place, card, x: event.clientX, y: event.clientY });
    board.root.setPointerCapture(event.pointerId);
    board.drag(card, 0, 0);
  });

  on("pointermove", (event) => {
    const grip = grips.get(event.pointerId);
    if (grip && stillHeld(board, grip)) board.drag(grip.card, event.clientX - grip.x, event.clientY - grip.y);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    lastPointerMs = event.timeStamp;
    const grip = grips.get(event.pointerId);
    if (!grip) return;
    grips.delete(event.pointerId);
    if (event.type === "pointerup" && stillHeld(board, grip)) {
      const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
      if (Math.hypot(dx, dy) < TAP_SLIDE * board.place(grip.place).rect.w) grip.hand.press(grip.place);
      else grip.hand.drop(parsePlace(grip.place).index, placesNear(board, grip.place, dx, dy));
    }
    board.letGo(grip.card);
  };
  on("pointerup", release);
  on("pointercancel", release);

  // Screen readers and switches click without a pointer.
  on("click", (event) => {
    const target = targetOf(event, hands);
    if (target && event.timeStamp - lastPointerMs > 700) activate(target);
  });

  // Keeps a touch from zooming, selecting or swiping back, and a mouse from moving the focus.
  for (const type of /** @type {const} */ (["touchstart", "mousedown", "contextmenu"])) {
    on(type, (event) => {
      if (event.cancelable && !(/** @type {Element} */ (event.target).closest(".note > *")))
        event.preventDefault();
    });
  }
}

/**
 * The hand and place that an event is for. With no place, it is the call.
 * @param {UIEvent} event
 * @param {Map<number, Hand>} hands
 */
export function targetOf(event, hands) {
  /** @type {HTMLElement | null} */
  const element = /** @type {Element} */ (event.target).closest?.("button[data-place], [data-action]");
  if (!element) return null;
  const { place = element.dataset.pile && `centre-${element.dataset.pile}` } = element.dataset;
  let seat = Number(element.dataset.seat ?? parsePlace(place ?? "").owner);
  if (element.dataset.place?.startsWith("centre")) {
    // On one device, a centre pile's upper half is the far player's.
    const { top, height } = element.getBoundingClientRect();
    const upper = event instanceof MouseEvent && event.clientY > 0 && event.clientY < top + height / 2 - 2;
    seat = [...hands.keys()].at(upper ? -1 : 0) ?? -1;
  }
  const hand = hands.get(seat);
  return hand ? { hand, place } : null;
}

/** @param {{hand: Hand, place?: string}} target */
export function activate({ hand, place }) {
  if (place) hand.press(place);
  else hand.call();
}

/**
 * @param {Board} board
 * @param {{place: string, card: string}} grip
 */
function stillHeld(board, { place, card }) {
  return board.place(place)?.held.faces.at(-1) === card;
}

/**
 * The places that a dragged card could be meant for, nearest first.
 * @param {Board} board
 * @param {string} from
 * @param {number} dx
 * @param {number} dy
 */
function placesNear(board, from, dx, dy) {
  const home = board.place(from).rect;
  const [x, y] = [home.x + home.w / 2 + dx, home.y + home.h / 2 + dy];
  /** @param {Rect} rect */
  const distance = (rect) =>
    Math.hypot(Math.max(rect.x - x, 0, x - rect.x - rect.w), Math.max(rect.y - y, 0, y - rect.y - rect.h));
  const near = [...board.places.values()]
    .filter(({ name, kind }) => kind === "centre" || name.startsWith(from.slice(0, -1)))
    .filter(({ kind, rect }) => distance(rect) <= home.w * (kind === "centre" ? DROP_REACH : DROP_REACH / 3))
    .sort((a, b) => distance(a.rect) - distance(b.rect));
  // A card that lies squarely on a place is meant for that one alone.
  return (near[0] && distance(near[0].rect) === 0 ? near.slice(0, 1) : near).map(({ name }) => name);
}
