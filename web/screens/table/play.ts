// The cards in play, for as long as this browser keeps the same seats and game. It ties the board and each
// seat's input to the model, outside Preact.

import { Board, type Highlights } from "../../board/board";
import { ask } from "../../host/api";
import { listenToKeys } from "../../input/keyboard";
import { type Nudges, nudge } from "../../input/nudges";
import { listenToPointers } from "../../input/pointer";
import { SeatInput } from "../../input/seat-input";
import { teach } from "../../input/teacher";
import { isJunior } from "../../model/cards";
import { rungOf } from "../../model/ladder";
import { seatFaces } from "../../model/names";
import { canMove } from "../../model/predict";
import type { TableModel } from "../../model/table-model";
import { watch } from "../../platform/lifetime";
import { keyFor, keyLabel, keySetOf } from "../../settings/keys";
import { settings } from "../../settings/settings";
import type { Profile, View } from "../../wire/types";
import { Announcer } from "./announcer";
import type { AtTable } from "./at-table";
import { cover } from "./cover";
import { Pacer } from "./pacer";

const CENTRE = ["centre-0", "centre-1"];
const PILES = [0, 1, 2, 3, 4];

export type Play = ReturnType<typeof preparePlay>;

/** `start` is for when the board is on the page, and so has its size. */
export function preparePlay(at: AtTable, lifetime: AbortSignal) {
  const { model } = at;
  const board = new Board(model.view, model.seats, { hasRace: !model.table.tutorial });
  const pacer = new Pacer(model, board, lifetime);
  const move = (seat: number, move: string) => pacer.unskippable.value || model.propose(seat, move, at.send);
  const inputs = new Map(
    model.seats.map((seat) => [seat, new SeatInput(seat, { model, board, lifetime, move })]),
  );
  const teacher = teach(model, lifetime);
  const nudges = new Map([...inputs].map(([seat, input]) => [seat, nudge(input, model, teacher, lifetime)]));
  const announcer = new Announcer(model, lifetime);
  const isCovered = cover(model, lifetime);

  function start() {
    watch(() => board.setNames(model.names), lifetime);
    watch(() => board.setFaces(seatFaces(model.table)), lifetime);
    watch(() => board.cover(isCovered.value), lifetime);
    board.draw(model.view, model.table.phase === "setup" ? [{ type: "deal", round: 1 }] : []);
    watch(() => board.showKeys(keyLabels(model.seats, game)), lifetime);
    // In Junior an arrow would cross the wanted numbers, and the card's own.
    if (!isJunior(rules))
      watch(() => board.point(hintsOf(nudges).flatMap(({ from, to }) => (to ? { from, to } : []))), lifetime);
    watch(() => board.highlight(highlights(model, [...inputs.values()], nudges)), lifetime);
    listenToPointers(board, inputs, lifetime);
    listenToKeys(inputs, (seat) => isCovered.value || announcer.readOut(seat), lifetime);
    pacer.present(model.view);
    isFirstGame(at).then((isFirst) => (teacher.isOn.value = isFirst));
  }
  const { rules } = model.view;
  const { game } = rules;
  return { at, game, isJunior: isJunior(rules), board, pacer, inputs, nudges, teacher, announcer, start };
}

/** Whether this is a player's first game of its kind, against the first opponent or from someone's challenge. */
async function isFirstGame({ model: { table, view, you }, keyOf }: AtTable) {
  const [key, level] = [you === 0 && keyOf(table.players[0]?.member), table.players[1]?.level];
  if (!key || !level || table.tutorial || (rungOf(level) > 1 && !table.challenge)) return false;
  const profile = await ask<Profile>("/api/me", { key }).catch(() => null);
  return settings.hints && profile?.[view.rules.game].games === 0;
}

export function keyOfAction(seats: number[], seat: number, action: string) {
  return keyLabel(keyFor(keySetOf(seats, seat), action));
}

/** The key to show on each place. With two at one keyboard, those of the centre are on their slap pads. */
function keyLabels(seats: number[], game: string) {
  const labels: Record<string, string> = {};
  for (const seat of seats) {
    for (const pile of PILES) labels[`pile-${seat}-${pile}`] = keyOfAction(seats, seat, `pile${pile}`);
    for (const pile of seats.length === 1 ? [0, 1] : [])
      labels[`centre-${pile}`] = keyOfAction(seats, seat, `centre${pile}`);
    if (game === "speed") labels[`stock-${seat}`] = keyOfAction(seats, seat, "call");
  }
  return labels;
}

function hintsOf(nudges: Map<number, Nudges>) {
  return [...nudges.values()].flatMap(({ hint }) => hint.value ?? []);
}

/** Both centre piles, if they are equal. */
export function smallerPiles({ centre }: View) {
  return CENTRE.filter((_, pile) => centre[pile].length <= centre[1 - pile].length);
}

/** What help lights for a seat, and the places among which it has picked those. */
function lighting(model: TableModel, seat: number) {
  const { view } = model;
  if (model.isPicking(seat) && view.phase === "slap" && !model.paused)
    return { among: CENTRE, lit: smallerPiles(view) };
  const among = model.live ? PILES.map((pile) => `pile-${seat}-${pile}`) : [];
  return {
    among,
    lit: among.filter((_, pile) => [0, 1].some((to) => canMove(view, seat, `play ${pile} ${to}`))),
  };
}

function highlights(model: TableModel, inputs: SeatInput[], nudges: Map<number, Nudges>): Highlights {
  const lights = model.seats.filter((seat) => model.hasHelp(seat)).map((seat) => lighting(model, seat));
  const lit = lights.flatMap(({ lit }) => lit);
  const hinted = hintsOf(nudges).map(({ from }) => from);
  const [near, far] = inputs.length === 2 ? inputs : [];
  const slappable = (input?: SeatInput) => (input && model.allows(input.seat, "slap 0") ? CENTRE : []);
  const aimedBy = (input?: SeatInput) => CENTRE.filter((_, pile) => input?.aim.value === pile);
  return {
    slapNear: slappable(near),
    slapFar: slappable(far),
    aimedNear: aimedBy(near),
    aimedFar: aimedBy(far),
    aimed: inputs.flatMap(aimedBy),
    pickable: model.seats.some((seat) => model.isPicking(seat)) ? CENTRE : [],
    hinted,
    lit,
    unlit: lights.flatMap(({ among }) => among).filter((name) => ![...lit, ...hinted].includes(name)),
    lone: CENTRE.filter((_, pile) => model.view.lone_pile === pile),
    resting: inputs.flatMap(({ seat, resting }) =>
      resting.value ? PILES.map((pile) => `pile-${seat}-${pile}`) : [],
    ),
  };
}
