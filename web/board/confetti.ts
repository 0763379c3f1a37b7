import { wantsLessMotion } from "../settings/settings";
import { part } from "./parts";

const PIECES = 36;

/** Throw confetti over an element that has a `--unit`, and return what sweeps it up. */
export function throwConfetti(ground: HTMLElement) {
  const shower = part("confetti", "div");
  ground.append(shower);
  const reach = Math.min(ground.clientWidth, ground.clientHeight) * 0.7;
  for (let n = 0; n < PIECES && !wantsLessMotion(); n++) {
    const angle = (n / PIECES) * 2 * Math.PI;
    const far = reach * (0.35 + Math.random() * 0.65);
    const [x, y, spin] = [Math.cos(angle) * far, Math.sin(angle) * far, Math.random() * 900];
    shower.appendChild(document.createElement("i")).animate(
      [
        { transform: "scale(.3)", opacity: 1, easing: "cubic-bezier(.1, .8, .3, 1)" },
        {
          transform: `translate(${x}px, ${y}px) rotate(${spin}deg)`,
          opacity: 1,
          offset: 0.5,
          easing: "ease-in",
        },
        { transform: `translate(${x}px, ${y + reach / 2}px) rotate(${spin * 1.5}deg)`, opacity: 0 },
      ],
      1900,
    );
  }
  return () => shower.remove();
}
