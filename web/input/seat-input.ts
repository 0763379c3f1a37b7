// One seat's input: what a press on a place means, whichever finger or key it came from.

import { signal } from "@preact/signals-core";
import type { Board } from "../board/board";
import { parsePlace } from "../board/places";
import { faceAt } from "../model/cards";
import { canMove, obviousMove, shiftsFrom } from "../model/predict";
import type { TableModel } from "../model/table-model";
import { Timer } from "../platform/lifetime";
import { playSound } from "../platform/sound";

// The wait after a card that doesn't fit. It makes trying all five cards slower than looking at them.
const FUMBLE_MS = 600;

export interface InputContext {
  model: TableModel;
  board: Board;
  move: (seat: number, move: string) => void;
  lifetime: AbortSignal;
}

export class SeatInput {
  /** The centre pile picked for the next card that fits both. */
  readonly aim = signal<number | null>(null);
  /** Whether the next press on a pile shifts its card, where a finger would drag it. */
  readonly shifting = signal(false);
  /** Why the seat can't move a card just now. */
  readonly resting = signal<"fumble" | "handicap" | null>(null);
  #context: InputContext;
  #rest: Timer;

  constructor(
    readonly seat: number,
    context: InputContext,
  ) {
    this.#context = context;
    this.#rest = new Timer(context.lifetime);
    const { model, lifetime } = context;
    model.subscribe(
      ({ type }) => type === "state" && model.view.phase !== "play" && this.#forgetPicks(),
      lifetime,
    );
  }

  get canMoveCards() {
    return this.#context.model.live && !this.resting.value;
  }

  /** Whether the host lets this seat pick a centre pile, though its pick may be on the way already. */
  get hasPick() {
    const legal = this.#context.model.state.legal[this.seat];
    return legal.includes("slap 0") || legal.includes("spit 0");
  }

  /** What a tap on one of this seat's piles would do. */
  tapMove(source: number) {
    const { model, board } = this.#context;
    const place = `pile-${this.seat}-${source}`;
    if (!board.has(place)) return undefined;
    return obviousMove(model.view, this.seat, source, this.aim.value ?? board.nearerCentre(place));
  }

  /** @param name A place of this seat's, or a centre pile. */
  press(name: string) {
    const { kind, owner, index } = parsePlace(name);
    if (kind === "centre") this.#pressCentre(owner);
    else if (kind === "stock") this.drawOrCall();
    else if (this.canMoveCards) this.#pressPile(index);
  }

  call() {
    if (this.#context.model.allows(this.seat, "spit")) this.#context.move(this.seat, "spit");
  }

  drawOrCall() {
    if (this.canMoveCards && canMove(this.#context.model.view, this.seat, "draw")) this.#moveCard("draw");
    else this.call();
  }

  /** What was picked for the next card lapses with its round. */
  #forgetPicks() {
    this.aim.value = null;
    this.shifting.value = false;
  }

  toggleShifting() {
    this.shifting.value = !this.shifting.value && this.#context.model.view.rules.game === "spit";
  }

  /** @param targets The places that the card was dropped near, nearest first. */
  drop(source: number, targets: string[]) {
    if (!this.canMoveCards) return;
    const moves = targets.map(parsePlace).map(({ kind, owner, index }) => {
      return kind === "centre" ? `play ${source} ${owner}` : `shift ${source} ${index}`;
    });
    const move = moves.find((move) => canMove(this.#context.model.view, this.seat, move));
    if (move) this.#moveCard(move);
    else if (moves[0]?.startsWith("play")) this.#miss(source);
  }

  #pressCentre(pile: number) {
    const { model, move } = this.#context;
    const claim = [`slap ${pile}`, `spit ${pile}`].find((claim) => model.allows(this.seat, claim));
    if (claim) return move(this.seat, claim);
    this.aim.value = model.live && this.aim.value !== pile ? pile : null;
  }

  #pressPile(source: number) {
    const { model, board } = this.#context;
    if (!board.has(`pile-${this.seat}-${source}`)) return;
    const shift = this.shifting.value;
    this.shifting.value = false;
    const move = shift ? shiftsFrom(model.view, this.seat, source)[0] : this.tapMove(source);
    if (move) this.#moveCard(move);
    else if (!shift) this.#miss(source);
  }

  #moveCard(move: string) {
    if (move.startsWith("play")) this.aim.value = null;
    // The server would queue quicker moves, and their cards would look played long before they were.
    const gapMs = this.#context.model.table.players[this.seat]?.gap_ms ?? 0;
    if (gapMs > 200) this.#restFor(gapMs, "handicap");
    this.#context.move(this.seat, move);
  }

  #miss(source: number) {
    const { model, board } = this.#context;
    const card = faceAt(model.view, this.seat, source);
    if (!card) return;
    const narrowly = model.justFitted(card);
    board.showMiss(`pile-${this.seat}-${source}`, narrowly);
    if (narrowly) return;
    playSound("fumble");
    if (!model.hasHelp(this.seat)) this.#restFor(FUMBLE_MS, "fumble");
  }

  #restFor(ms: number, why: "fumble" | "handicap") {
    this.resting.value = why;
    this.#rest.start(ms, () => {
      this.resting.value = null;
    });
  }
}
