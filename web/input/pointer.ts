// Fingers and mice. Each pointer is followed alone, so that two players can have both hands down.

import type { Board } from "../board/board";
import { parsePlace } from "../board/places";
import type { SeatInput } from "./seat-input";

// How far a tap may slide, in widths of a card.
const TAP_SLIDE = 0.55;

export function listenToPointers(board: Board, inputs: Map<number, SeatInput>, lifetime: AbortSignal) {
  const grips: Map<number, { input: SeatInput; place: string; card: string; x: number; y: number }> =
    new Map();
  let lastPointerMs = -Infinity;

  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => board.element.addEventListener(type, listener, { signal: lifetime, passive: false });

  on("pointerdown", (event) => {
    lastPointerMs = event.timeStamp;
    const target = targetOf(event, inputs);
    if (!target || event.button !== 0) return;
    const { input, place } = target;
    const card = place?.startsWith("pile") && board.topCard(place);
    // Only a face-up card can be dragged, so all else acts as the finger lands. That is also why a
    // finger that was already down can't slap.
    if (!place || !card) return activate(target);
    if ([...grips.values()].some((grip) => grip.card === card)) return;
    grips.set(event.pointerId, { input, place, card, x: event.clientX, y: event.clientY });
    board.element.setPointerCapture(event.pointerId);
    board.drag(card, 0, 0);
  });

  on("pointermove", (event) => {
    const grip = grips.get(event.pointerId);
    if (grip && stillHeld(board, grip)) board.drag(grip.card, event.clientX - grip.x, event.clientY - grip.y);
  });

  const release = (event: PointerEvent) => {
    lastPointerMs = event.timeStamp;
    const grip = grips.get(event.pointerId);
    if (!grip) return;
    grips.delete(event.pointerId);
    if (event.type === "pointerup" && stillHeld(board, grip)) {
      const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
      if (Math.hypot(dx, dy) < TAP_SLIDE * board.widthOf(grip.place)) grip.input.press(grip.place);
      else grip.input.drop(parsePlace(grip.place).index, board.placesNear(grip.place, dx, dy));
    }
    board.letGo(grip.card);
  };
  on("pointerup", release);
  on("pointercancel", release);

  // Screen readers and switches click without a pointer.
  on("click", (event) => {
    const target = targetOf(event, inputs);
    if (target && event.timeStamp - lastPointerMs > 700) activate(target);
  });

  // Keeps a touch from zooming, selecting or swiping back, and a mouse from moving the focus.
  for (const type of ["touchstart", "mousedown", "contextmenu"] as const) {
    on(type, (event) => {
      if (event.cancelable && !(event.target as Element).closest(".note > *")) event.preventDefault();
    });
  }
}

/** The seat's input and the place that an event is for. With no place, it is the call. */
export function targetOf(event: UIEvent, inputs: Map<number, SeatInput>) {
  const element: HTMLElement | null = (event.target as Element).closest?.(
    "button[data-place], [data-action]",
  );
  if (!element) return null;
  const { place = element.dataset.pile && `centre-${element.dataset.pile}` } = element.dataset;
  let seat = Number(element.dataset.seat ?? parsePlace(place ?? "").owner);
  if (element.dataset.place?.startsWith("centre")) {
    // On one device, a centre pile's upper half is the far player's, unless only one of the two may pick.
    const pickers = [...inputs.keys()].filter((one) => inputs.get(one)?.hasPick);
    const { top, height } = element.getBoundingClientRect();
    const upper = event instanceof MouseEvent && event.clientY > 0 && event.clientY < top + height / 2;
    seat = (pickers.length > 0 ? pickers : [...inputs.keys()]).at(upper ? -1 : 0) ?? -1;
  }
  const input = inputs.get(seat);
  return input ? { input, place } : null;
}

export function activate({ input, place }: { input: SeatInput; place?: string }) {
  if (place) input.press(place);
  else input.call();
}

function stillHeld(board: Board, { place, card }: { place: string; card: string }) {
  return board.topCard(place) === card;
}
