// Nothing that appears under a finger takes that finger's taps. A child goes on tapping after the last card,
// and the second tap of a double one lands on whatever the first has brought up.

const DOUBLE_TAP_MS = 500;
const SAME_RUN_MS = 900;
// A slower finger is still in its run while it keeps to its spot and roughly to its beat.
const SLOWEST_BEAT_MS = 1500;
const SAME_SPOT_PX = 32;
// After this long a new control has been seen, and a finger that has moved to it means it.
const SEEN_MS = 3000;
// The cards, the call and the slap pads are left out: they never move, and quick taps are what they are for.
const CONTROLS = ":is(a, button, label, summary, select, dialog):not([data-place], [data-seat])";

/** Where a tap landed, and what was there. */
type Spot = { x: number; y: number; timeStamp: number; control?: Element; words?: string };

let last: PointerEvent | undefined;
let beatMs = 0;
/** The last tap of this run that counted. */
let aim: Spot | undefined;
/** The last few seconds' taps that counted, since the finger last paused or pressed a control. */
let recent: Spot[] = [];
/** When each control appeared, and the taps that led up to that. Null if it was there before the run. */
const arrivals = new Map<Element, { timeStamp: number; before: Spot[] } | null>();
/** The first of a mouse's double click. */
let firstClick: Spot | undefined;
let hasPressed = false;
let hasSlid = false;
let isStray = false;

function spotOf({ x, y, timeStamp, target }: Spot & { target: EventTarget | null }): Spot {
  const control = (target instanceof Element && target.closest(CONTROLS)) || undefined;
  return {
    x,
    y,
    timeStamp,
    control,
    words: control instanceof HTMLDialogElement ? "" : control?.textContent,
  };
}

const isNear = (one: Spot, other: Spot) => Math.hypot(one.x - other.x, one.y - other.y) < SAME_SPOT_PX;
const isAlike = (one: Spot, other?: Spot) => one.control === other?.control && one.words === other?.words;

function followRun(down: PointerEvent) {
  const gapMs = last?.pointerType === down.pointerType ? down.timeStamp - last.timeStamp : Infinity;
  const staysPut = last !== undefined && isNear(down, last);
  const goesOn = gapMs < Math.max(SAME_RUN_MS, staysPut ? beatMs * 1.4 : 0);
  if (!goesOn) aim = undefined;
  const isAfresh = !goesOn || hasPressed;
  if (isAfresh) arrivals.clear();
  recent = isAfresh ? [] : recent.filter(({ timeStamp }) => down.timeStamp - timeStamp < SEEN_MS);
  const arrival = isAfresh ? null : { timeStamp: down.timeStamp, before: [...recent] };
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!arrivals.has(control)) arrivals.set(control, arrival);
  }
  beatMs = staysPut && gapMs < SLOWEST_BEAT_MS ? gapMs : 0;
  last = down;
  hasPressed = hasSlid = false;
}

/** Whether a tap only carries on those before it, and has met something that they were not for. */
function strays(tap: Spot, isMouse: boolean) {
  const arrival = tap.control && arrivals.get(tap.control);
  if (arrival?.before.some((spot) => isNear(spot, tap))) return true;
  // A mouse is aimed with care, and says by itself when a click on a control is a double one.
  if (arrival && !isMouse && tap.timeStamp - arrival.timeStamp < SEEN_MS) return true;
  if (!aim || !isNear(aim, tap) || isAlike(tap, aim) || (isMouse && aim.control)) return false;
  // A card that a button has uncovered is refused only briefly, or it would be dead for a child who taps on.
  if (!tap.control) return tap.timeStamp - aim.timeStamp < DOUBLE_TAP_MS;
  // The finger may also have moved on to a neighbour of what is still there.
  return !isAlike(spotOf({ ...aim, target: document.elementFromPoint(aim.x, aim.y) }), aim);
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardTaps() {
  const listen = <Type extends keyof WindowEventMap>(type: Type, on: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, on, { capture: true });
  listen("pointerdown", (down) => {
    followRun(down);
    isStray = strays(spotOf(down), down.pointerType === "mouse");
    if (isStray) down.stopPropagation();
    else {
      aim = spotOf(down);
      recent.push(aim);
    }
  });
  // A scroll ends the run. The browser also takes a tap that only slides for one, and then nothing moves.
  listen("pointercancel", () => (hasSlid = true));
  listen("scroll", () => {
    if (hasSlid) last = undefined;
  });
  listen("mousedown", (down) => {
    if (last?.pointerType === "mouse" && down.detail === 1) firstClick = spotOf(down);
    else if (last?.pointerType === "mouse") isStray ||= !isAlike(spotOf(down), firstClick);
    // A list of choices opens at this event, and not at the click.
    if (isStray) swallow(down);
  });
  listen("click", (click) => {
    // `detail` is 0 for a key. A label passes its click on to its field, which is no tap of its own.
    if (click.detail === 0 || hasPressed) return;
    const tap = spotOf(click);
    // A button's words can also change while it is held down, when someone else has been quicker.
    if (isStray || (tap.control && tap.control === aim?.control && !isAlike(tap, aim))) swallow(click);
    else hasPressed = tap.control !== undefined;
  });
}
