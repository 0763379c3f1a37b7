// How cards move. Each animation only shows the way to a place where the card already is, so none
// can hold up the game. They use transform and opacity alone, which cost no layout.

/** @import { Rect } from "./geometry.js" */
import { wantsLessMotion } from "../settings/settings.js";

// A flight starts this far in, so that its very first frame shows the card on its way.
const FRAME_MS = 16;
const EASE_OUT = "cubic-bezier(.2, .75, .3, 1)";

/** @type {WeakMap<Element, Animation>} RequestOptions an element for its animations would force a style pass. */
const running = new WeakMap();

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function animate(element, frames, timing) {
  running.get(element)?.cancel();
  // With less motion, a change still needs to catch the eye.
  const animation = wantsLessMotion()
    ? element.animate([{ opacity: 0.55 }, { opacity: 1 }], 180)
    : element.animate(frames, { easing: EASE_OUT, ...timing });
  running.set(element, animation);
  return animation;
}

/**
 * The transform that makes something lying at `home` appear at `away`.
 * @param {Rect} home
 * @param {Rect} away
 */
function displaced(home, away) {
  const dx = away.x + away.w / 2 - (home.x + home.w / 2);
  const dy = away.y + away.h / 2 - (home.y + home.h / 2);
  return `translate(${dx}px, ${dy}px) scale(${away.w / home.w})`;
}

/**
 * @param {Element} element
 * @param {Rect} from
 * @param {Rect} home
 */
export function fly(element, from, home, duration = 200, delay = -FRAME_MS) {
  animate(element, [{ transform: displaced(home, from), offset: 0 }], { duration, delay, fill: "backwards" });
}

/**
 * Carries a pile off, and leaves it out of sight until the animation is cancelled.
 * @param {Element} element
 * @param {Rect} home
 * @param {Rect} to
 */
export function carryOff(element, home, to) {
  const transform = displaced(home, to);
  const frames = [
    { transform, opacity: 1, offset: 0.8 },
    { transform, opacity: 0 },
  ];
  return animate(element, frames, { duration: 650, easing: "ease-in-out", fill: "forwards" });
}

/** @param {Element} element */
export function turnUp(element) {
  animate(element, [{ transform: "scale(.3, 1.06)", offset: 0 }], { duration: 140 });
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -9, 8, -6, 4, 0].map((x) => ({ transform: `translateX(${x}%) rotate(${x / 2}deg)` }));
  animate(element, frames, { duration: 360, easing: "linear" });
}

/**
 * A card that starts out and thinks better of it.
 * @param {Element} element
 */
export function hop(element) {
  animate(element, [{ transform: "scale(1.12)", offset: 0.3 }], { duration: 240 });
}

/** @param {Element} element */
export function thump(element) {
  animate(element, [{ transform: "scale(1.9)", opacity: 0.2, offset: 0 }], {
    duration: 160,
    easing: "ease-in",
  });
}
