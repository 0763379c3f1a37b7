// Nothing that appears under a finger takes that finger's taps. A child goes on tapping after the last card,
// and the second tap of a double one lands on whatever the first has brought up.

const SAME_RUN_MS = 900;
const SAME_SPOT_PX = 32;
// The cards, the call and the slap pads are left out: they never move, and quick taps are what they are for.
const CONTROLS = ":is(a, button, label, summary, select, dialog):not([data-place], [data-seat])";

let last: PointerEvent | undefined;
/** Where the taps on one spot began, and what was there. */
let aim: { x: number; y: number; control?: Element; words?: string } | undefined;
/** The controls that there were when the finger last paused or pressed one. */
let known = new Set<Element>();
let hasPressed = false;
let isStray = false;

function controlOf(target: EventTarget | null) {
  return (target instanceof Element && target.closest(CONTROLS)) || undefined;
}

function isUnchanged(control: Element | undefined) {
  return (
    control === aim?.control && (control instanceof HTMLDialogElement || control?.textContent === aim?.words)
  );
}

/** Whether this tap only carries on those before it, and has met something that they were not for. */
function strays(down: PointerEvent) {
  const control = controlOf(down.target);
  const isQuick = last?.pointerType === down.pointerType && down.timeStamp - last.timeStamp < SAME_RUN_MS;
  const isNear = isQuick && last && Math.hypot(down.x - last.x, down.y - last.y) < SAME_SPOT_PX;
  last = down;
  if (!isQuick || hasPressed) known = new Set(document.querySelectorAll(CONTROLS));
  // A mouse is aimed with care, and says by itself when a click on a control is a double one.
  const isMouse = down.pointerType === "mouse";
  if (isNear && aim && !(isMouse && aim.control)) {
    if (!isUnchanged(controlOf(document.elementFromPoint(aim.x, aim.y)))) return true;
  }
  if (control && !known.has(control) && !isMouse) return true;
  if (!(isNear && isMouse && aim?.control)) aimAt(down);
  return false;
}

function aimAt({ x, y, target }: MouseEvent) {
  const control = controlOf(target);
  aim = { x, y, control, words: control?.textContent };
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardTaps() {
  const listen = <Type extends keyof WindowEventMap>(type: Type, on: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, on, { capture: true });
  listen("pointerdown", (down) => {
    isStray = strays(down);
    hasPressed = false;
    if (isStray) down.stopPropagation();
  });
  listen("mousedown", (down) => {
    if (last?.pointerType === "mouse" && !isStray) {
      if (down.detail > 1) isStray = !isUnchanged(controlOf(down.target));
      else aimAt(down);
    }
    // A list of choices opens at this event, and not at the click.
    if (isStray) swallow(down);
  });
  listen("click", (click) => {
    // `detail` is 0 for a key. A label passes its click on to its field, which is no tap of its own.
    if (click.detail === 0 || hasPressed) return;
    const control = controlOf(click.target);
    // A button's words can also change while it is held down, when someone else has been quicker.
    if (isStray || (control && control === aim?.control && !isUnchanged(control))) swallow(click);
    else hasPressed = control !== undefined;
  });
}
