// What the browser does for a player who lingers: it calls when the table is stuck, says what kind of move
// is needed, and later hints at the move itself.

import { computed, signal } from "@preact/signals-core";
import { faceAt, isJoker, isSpit } from "../model/cards";
import { canMove, parseMove } from "../model/predict";
import type { TableModel } from "../model/table-model";
import { after, watch } from "../platform/lifetime";
import { settings } from "../settings/settings";
import type { View } from "../wire/types";
import type { SeatInput } from "./seat-input";
import type { Teacher } from "./teacher";

const AUTO_CALL_MS = 900;
const NEED_MS = 1500;
const HINT_MS = 4000;
const TUTORIAL_HINT_MS = 2000;
const KINDS = ["play", "turn", "shift"];

export type Nudges = ReturnType<typeof nudge>;

export function nudge(input: SeatInput, model: TableModel, teacher: Teacher, lifetime: AbortSignal) {
  const ownMoves = signal(0);
  model.subscribe(
    (change) => change.type === "proposed" && change.seat === input.seat && ownMoves.value++,
    lifetime,
  );

  /** What `read` gives, once that has held for a while with no move by this seat. */
  function lasting<T>(read: () => T | undefined, waitMs: number) {
    const now = computed(read);
    const held = signal<T>();
    watch(() => {
      const [value] = [now.value, ownMoves.value];
      held.value = undefined;
      return value && after(waitMs, () => (held.value = value));
    }, lifetime);
    return held;
  }

  const { tutorial } = model.table;
  const isStuck = computed(() => model.live && model.allows(input.seat, "spit"));
  watch(
    () => isStuck.value && settings.autoCall && !tutorial && after(AUTO_CALL_MS, () => input.call()),
    lifetime,
  );
  const move = computed(() => (model.live ? neededMove(input, model.view) : undefined));
  const mayHint = () => move.value !== undefined && (settings.hints || tutorial);
  const isHinting = lasting(mayHint, tutorial ? TUTORIAL_HINT_MS : HINT_MS);
  const need = lasting(() => (model.live ? parseMove(move.value ?? "wait").kind : undefined), NEED_MS);
  const taught = computed(() =>
    move.value && teacher.isNew(input.seat, move.value) ? move.value : undefined,
  );
  watch(() => input.resting.value === "fumble" && void teacher.repeatPlay(), lifetime);
  const brokeSlapOff = signal(false);
  watch(() => {
    const { view, table, missing, connection, you } = model;
    const isCause = table.paused_by === you || missing === you || connection !== "online";
    if (view.phase !== "slap") brokeSlapOff.value = false;
    else if (isCause && you !== null && view.rules.slap) brokeSlapOff.value = true;
  }, lifetime);
  return {
    /** Whether this seat's slap will be held, since it stopped the game there. */
    brokeSlapOff,
    /** The move that a first game shows with no wait. */
    taught,
    /** After a short wait: the kind of move that is needed, or "wait" if there is none. */
    need: computed(() => (taught.value ? parseMove(taught.value).kind : need.value)),
    /** After a longer one: the move, the place to press, and where its card goes. */
    hint: computed(() =>
      (isHinting.value || taught.value) && move.value
        ? { move: move.value, ...placesOf(move.value, input.seat, model.view) }
        : undefined,
    ),
    teacher,
  };
}

/** A play if there is one, a joker's only if no other card fits; and else whatever brings a new card into view. */
function neededMove(input: SeatInput, view: View) {
  const isWild = (source: number) => Number(isJoker(faceAt(view, input.seat, source)));
  const moves = [0, 1, 2, 3, 4].sort((a, b) => isWild(a) - isWild(b)).map((source) => input.tapMove(source));
  const [move] = KINDS.flatMap((kind) => moves.filter((one) => one?.startsWith(kind)));
  return move ?? (canMove(view, input.seat, "draw") ? "draw" : undefined);
}

function placesOf(move: string, seat: number, view: View): { from: string; to?: string } {
  const { kind, source, target } = parseMove(move);
  if (kind === "draw" && !isSpit(view))
    return { from: `stock-${seat}`, to: `pile-${seat}-${view.seats[seat].hand.indexOf(null)}` };
  const from = `pile-${seat}-${source}`;
  if (kind === "turn") return { from };
  return { from, to: kind === "play" ? `centre-${target}` : `pile-${seat}-${target}` };
}
