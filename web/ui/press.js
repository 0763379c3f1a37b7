// A press goes to the button that was meant, though the screen changes under the finger.
//
// A button that is replaced between a finger's going down and its coming up is never clicked. Two people
// often tap at the same moment, and one's tap redraws the other's screen, so drawing waits for a press.
// And the second tap of a double one must not press whatever button the first has put there.

const LONGEST_PRESS_MS = 1000;
const REPEAT_MS = 800;
const REPEAT_PX = 32;

/** @type {Element | null} */
let pressed = null;
/** @type {Map<Element, () => void>} */
const waiting = new Map();
let timer = 0;
/** @type {PointerEvent | null} */
let lastDown = null;
let isRepeat = false;
/** @type {Element | null} The button that a run of quick taps in one place began on. */
let meant = null;

/**
 * If a control in `element` is being pressed, returns true, and calls the latest `draw` afterwards.
 * @param {Element} element
 * @param {() => void} draw
 */
export function waitForPress(element, draw) {
  if (!element.contains(pressed)) return false;
  waiting.set(element, draw);
  return true;
}

function release() {
  const draws = [...waiting.values()];
  clearTimeout(timer);
  waiting.clear();
  pressed = null;
  for (const draw of draws) draw();
}

/** @param {PointerEvent} down */
function isRepeatedTap({ pointerType, timeStamp, x, y }) {
  if (!lastDown || pointerType === "mouse") return false;
  return timeStamp - lastDown.timeStamp < REPEAT_MS && Math.hypot(x - lastDown.x, y - lastDown.y) < REPEAT_PX;
}

addEventListener("pointerdown", (down) => {
  clearTimeout(timer);
  pressed = down.target instanceof Element ? down.target.closest("a, button, label") : null;
  timer = setTimeout(release, LONGEST_PRESS_MS);
  isRepeat = isRepeatedTap(down);
  lastDown = down;
});
addEventListener(
  "click",
  (click) => {
    // `detail` counts a mouse's clicks, and is 0 for a key.
    if (click.detail === 0) return;
    const button = pressed?.closest(".button") ?? null;
    if (!meant || (click.detail === 1 && !isRepeat)) meant = button;
    if (!button || button === meant) return;
    click.preventDefault();
    click.stopPropagation();
    setTimeout(release);
  },
  { capture: true },
);
// A label or a link acts only after its click has bubbled, and must still be on the page then.
for (const type of ["click", "pointercancel"]) addEventListener(type, () => setTimeout(release));
