// Where everything lies. It depends on the screen and the game and never on the cards, so no place
// moves under a finger. Lengths are in widths of a player's card until `measure` scales them.

export type Rect = { x: number; y: number; w: number; h: number };

export interface Seating {
  game: "spit" | "speed";
  piles: number;
  /** The seat at the bottom. */
  near: number;
  /** Whether both seats play on this screen. */
  shared: boolean;
  /** Whether the far player sits across it, and sees it upside down. */
  facing: boolean;
  leftHanded: boolean;
  /** Whether there is a race bar. */
  hasRace: boolean;
  /** Whether the centre piles need room beside them for the numbers that they want. */
  isJunior: boolean;
}

const TALL = 1.4;
const LARGEST_CARD_PX = 140;
const RACE_HEIGHT = 0.5;
const WANTED_HEIGHT = 0.44;
const MOST_EXTRA_GAP = 0.3;
// How far from a centre pile a drop still counts. A seat's own piles lie closer, and get a third of it.
const DROP_REACH = 0.7;

export type Row = [name: string, height: number, gapAfter: number];

/**
 * @param upright Upright, each seat has a row of its own for its stock, call and name.
 * @param centre The width of a centre pile.
 */
function rowsOf({ shared, facing, hasRace, isJunior }: Seating, upright: boolean, centre: number): Row[] {
  const rows: (Row | false)[] = [
    upright && hasRace && ["race", RACE_HEIGHT, 0.1],
    upright && ["farControls", shared ? 1.2 : 0.9, 0.2],
    ["farPiles", TALL * (shared ? 1 : 0.84), shared ? 0.24 : 0.4],
    shared && ["farPrompt", upright ? 0.66 : 0.5, isJunior && facing ? WANTED_HEIGHT * centre : 0.04],
    // The gap under the centre is room for a pile's thickness.
    ["centre", TALL * centre, (isJunior ? WANTED_HEIGHT : 0.33) * centre],
    ["nearPrompt", upright ? 0.7 : 0.52, 0.04],
    ["nearPiles", TALL, 0.3],
    upright && ["nearControls", 1.2, 0.2],
  ];
  return rows.filter((row) => row !== false);
}

function heightOf(rows: Row[]) {
  return rows.reduce((sum, [, height, gap]) => sum + height + gap, 0.1);
}

export function measure(
  widthPx: number,
  heightPx: number,
  seating: Seating,
): { unit: number; upright: boolean; rects: Map<string, Rect> } {
  const unitFor = (upright: boolean) =>
    Math.min(widthPx / (upright ? 5.8 : 10.2), heightPx / heightOf(rowsOf(seating, upright, 1.08)));
  const upright = unitFor(true) > unitFor(false);
  const unit = Math.min(unitFor(upright), LARGEST_CARD_PX);

  // Spare height goes to larger centre piles first, and then to air between the rows.
  const room = heightPx / unit;
  const centre = Math.min(1.4, 1.08 + (room - heightOf(rowsOf(seating, upright, 1.08))) / 3);
  const rows = rowsOf(seating, upright, centre);
  const spare = room - heightOf(rows);
  const air = Math.min(spare / rows.length, MOST_EXTRA_GAP);
  let y = 0.1 + (spare - air * (rows.length - 1)) / 2;
  const bands: Record<string, { y: number; h: number }> = {};
  for (const [name, h, gap] of rows) {
    bands[name] = { y, h };
    y += h + gap + air;
  }

  const rects = new Map();
  for (const [name, x, w, top, h] of layOut(seating, upright, bands)) {
    const [left, ...rest] = [widthPx / 2 + (x - w / 2) * unit, top * unit, w * unit, h * unit].map(
      Math.round,
    );
    rects.set(name, { x: left, y: rest[0], w: rest[1], h: rest[2] });
  }
  return { unit, upright, rects };
}

/** Yields each name with the x of its middle (from the table's middle), its width, top and height. */
function* layOut(
  seating: Seating,
  upright: boolean,
  bands: Record<string, { y: number; h: number }>,
): Generator<[string, number, number, number, number]> {
  const { game, piles, near, shared, facing, leftHanded } = seating;
  const middle = bands.centre;
  const centre = middle.h / TALL;
  for (const [pile, side] of [-1, 1].entries()) {
    yield [`centre-${pile}`, side * (centre / 2 + 0.17), centre, middle.y, middle.h];
    const top = middle.y + (middle.h - 0.8 * TALL) / 2;
    if (game === "speed") yield [`side-${pile}`, side * (centre + 0.88), 0.8, top, 0.8 * TALL];
  }
  yield ["middle", 0, centre, middle.y, middle.h];
  const noteTop = (bands.farControls ?? bands.farPiles).y - 0.08;
  yield ["note", 0, upright ? 5.6 : 5.7, noteTop, middle.y + middle.h + 0.16 - noteTop];
  // Sideways there is no height to spare, so the race bar lies beside the centre, above the near name plate.
  if (bands.race) yield ["race", 0, 5.5, bands.race.y, RACE_HEIGHT];
  else if (seating.hasRace) yield ["race", leftHanded ? 4 : -4, 1.9, middle.y + middle.h - 1.54, 0.42];

  for (const seat of [near, 1 - near]) {
    const end = seat === near ? "near" : "far";
    const plays = seat === near || shared;
    const band = bands[`${end}Piles`];
    const card = band.h / TALL;
    const turned = seat !== near && facing ? -1 : 1;
    for (let index = 0; index < piles; index++) {
      const x = turned * (index - (piles - 1) / 2) * (card + 0.14);
      yield [`pile-${seat}-${index}`, x, card, band.y, band.h];
    }
    yield [`row-${seat}`, 0, piles * (card + 0.14) + 0.02, band.y - 0.07, band.h + 0.2];
    const prompt = bands[`${end}Prompt`];
    if (prompt) yield [`prompt-${seat}`, 0, upright ? 5.6 : 9.8, prompt.y, prompt.h];

    // Toward the seat's own strong hand, where its stock lies.
    const hand = (leftHanded ? -1 : 1) * (seat === near ? 1 : -1);
    // A run's count lies beside the centre, where the playing hand doesn't cover it.
    const badge = plays ? 0.94 : 0.74;
    yield [`run-${seat}`, -hand * (centre + 0.8), badge, middle.y + middle.h - badge, badge];
    if (upright) {
      const { y, h } = bands[`${end}Controls`];
      yield [`stock-${seat}`, hand * (plays ? 2.33 : 2.05), h / TALL, y, h];
      if (plays) yield [`call-${seat}`, hand * 0.68, 2.1, y + 0.08, h - 0.16];
      yield plays ? [`plate-${seat}`, hand * -1.65, 2.3, y, h] : [`plate-${seat}`, hand * -0.45, 3.85, y, h];
    } else {
      yield [`stock-${seat}`, hand * 3.7, card, band.y, band.h];
      if (plays) yield [`call-${seat}`, hand * -4, 2, band.y + 0.2, 1];
      const beside = middle.y + (seat === near ? middle.h - 1.1 : 0);
      yield [`plate-${seat}`, hand * -4, 2.1, plays ? beside : band.y, plays ? 1.1 : 2];
    }
  }
}

/** The style that puts an element there. */
export function styleOf({ x, y, w, h }: Rect) {
  return `left:${x}px;top:${y}px;--w:${w}px;--h:${h}px`;
}

/** The places that a card could be meant for, nearest first, once it is dragged by `dx` and `dy`. */
export function dropTargets(
  places: { name: string; kind: string; rect: Rect }[],
  home: Rect,
  dx: number,
  dy: number,
) {
  const [x, y] = [home.x + home.w / 2 + dx, home.y + home.h / 2 + dy];
  const distance = (rect: Rect) =>
    Math.hypot(Math.max(rect.x - x, 0, x - rect.x - rect.w), Math.max(rect.y - y, 0, y - rect.y - rect.h));
  const near = places
    .filter(({ kind, rect }) => distance(rect) <= home.w * (kind === "centre" ? DROP_REACH : DROP_REACH / 3))
    .sort((a, b) => distance(a.rect) - distance(b.rect));
  // A card that lies squarely on a place is meant for that one alone.
  return (near[0] && distance(near[0].rect) === 0 ? near.slice(0, 1) : near).map(({ name }) => name);
}
