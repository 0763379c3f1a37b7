// The page's drawings. Each is only decoration: the words beside it say the same.

import type { ReadonlySignal } from "@preact/signals";
import { paintFace } from "../board/faces";
import { HAND, initialOf, pictureOf } from "../board/parts";
import type { Mood } from "../model/mood";
import "./pictures.css";

const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";
const PATHS = {
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  back: "M14.5 5.5 8 12l6.5 6.5",
  forward: "M9.5 5.5 16 12l-6.5 6.5",
  arrow: "M4 12h15M13 6l6 6-6 6",
  play: "M8 5.5v13L18.5 12z",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5s-7-2-9.5-6.5zM12 10a2 2 0 1 0 .01 0",
  home: "M4 11.5 12 4l8 7.5M6.5 10v9.5h11V10",
  people: "M9 4.5a3.3 3.3 0 1 0 .01 0M2.5 19.5c0-7 13-7 13 0M15.5 5c4 .5 4 5.5 0 6M18.5 14.5c2 .8 3 2.5 3 5",
  tick: "M6.5 12.5l4 4 7-8",
  close: "M6 6l12 12M18 6 6 18",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  sound: `${SPEAKER}M15.5 9.5c1.2 1.4 1.2 3.6 0 5M18.3 6.8c2.6 3 2.6 7.4 0 10.4`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  smile: "M12 3a9 9 0 1 0 .01 0M9 9.3v.9M15 9.3v.9M8.3 14c1.7 3 5.7 3 7.4 0",
  edit: "M4 20l1-4.8L16 4.2 19.8 8l-11 11zM13.3 7l3.7 3.7",
  lock: "M6.5 11h11v8h-11zM8.5 11V8.5a3.5 3.5 0 0 1 7 0V11",
  hand: HAND,
  spit: HAND,
  speed: "M13.5 3 5 13.5h6L10 21l9-11h-6z",
  computer: "M5 8h14v11H5zM12 8V4M9 12v1M15 12v1M10 16h4M2 12v3M22 12v3",
  friend: "M2 9h8v13H2zM14 2h8v13h-8zM6 19h.01M18 12h.01M5 5.5C6 3.5 8 2.5 10 2.5M19 18.5c-1 2-3 3-5 3",
  stranger: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  again: "M19.5 13a7.5 7.5 0 1 1-2-6l2 2M20 4v5h-5",
  wait: "M6 3h12M6 21h12M8 3c0 9 8 9 8 18M16 3c0 9-8 9-8 18",
  bulb: "M9.5 16c0-3-3-3.5-3-7a5.5 5.5 0 0 1 11 0c0 3.5-3 4-3 7zM10.5 20h3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** Only the computer's opponents show a mood. */
type PortraitProps = { face: string; name?: string; mood?: Mood | ReadonlySignal<Mood> };

/** A face, or for someone with none that this page knows, their initial. The style `--portrait` sizes it. */
export function Portrait({ face, name = "", mood }: PortraitProps) {
  const picture = pictureOf(face);
  if (picture) return <img {...picture} data-mood={mood} alt="" draggable={false} />;
  return <span class="portrait" data-initial={initialOf(name)} aria-hidden="true" />;
}

/** Cards as a picture, away from the table. */
export function Cards({ cards, junior = false }: { cards: string; junior?: boolean }) {
  const paint = (card: string) => (element: HTMLElement | null) => {
    if (element) paintFace(element, card, "plain", junior);
  };
  return cards.split(" ").map((card) => <span key={card} class="card" ref={paint(card)} />);
}

export function Dots() {
  return (
    <div class="dots" aria-hidden="true">
      <i />
      <i />
      <i />
    </div>
  );
}
