// Plays a replay's scenes on the real table.

import { batch, computed, signal } from "@preact/signals";
import { Board } from "../../board/board";
import { faceAt } from "../../model/cards";
import { after, watch } from "../../platform/lifetime";
import type { View } from "../../wire/types";
import { type Scene, withoutHiddenCards } from "./scenes";

// For a round's outcome to be read, and at most for the wait before a first call.
const BETWEEN_ROUNDS_MS = 1800;

export class Projector {
  readonly index = signal(0);
  readonly speed = signal(1);
  readonly showsHidden = signal(false);
  readonly isPlaying = signal(false);
  /** The coach's note. It stays open while the next moves are stepped through, so that the table keeps its size. */
  readonly advice = signal<Scene["costly"]>();
  readonly scene = computed(() => this.scenes[this.index.value]);
  readonly view = computed(() => this.scene.value.view);
  /** Whether the note is about this very scene. */
  readonly isAdvised = computed(
    () => Boolean(this.advice.value) && this.advice.value === this.scene.value.costly,
  );
  readonly board: Board;
  #drawnIndex = 0;

  constructor(
    readonly scenes: Scene[],
    names: string[],
  ) {
    this.board = new Board(scenes[0].view, [], { hasRace: false });
    this.board.setNames(names);
    this.board.element.setAttribute("role", "group");
  }

  start(lifetime: AbortSignal) {
    watch(() => this.#draw(), lifetime);
    watch(() => this.isPlaying.value && this.#awaitNextScene(), lifetime);
    addEventListener("keydown", (event) => this.#onKey(event), { signal: lifetime });
  }

  toggle() {
    batch(() => {
      this.isPlaying.value = !this.isPlaying.value;
      if (!this.isPlaying.value) return;
      this.advice.value = undefined;
      if (this.index.value === this.scenes.length - 1) this.index.value = 0;
    });
  }

  step(by: number) {
    this.seek(this.index.value + by);
  }

  seek(index: number) {
    this.isPlaying.value = false;
    this.index.value = Math.max(0, Math.min(index, this.scenes.length - 1));
  }

  /** Go to a moment, and say what was better there, if the coach has something. */
  seekFrame(frame: number) {
    this.seek(this.scenes.findIndex((scene) => scene.frame >= frame));
    this.advice.value = this.scene.value.costly;
  }

  #awaitNextScene() {
    const [now, next] = this.scenes.slice(this.index.value, this.index.value + 2);
    this.isPlaying.value = next !== undefined;
    if (!next) return;
    const realMs = next.atMs - now.atMs;
    const readyMs = now.view.phase === "ready" ? Math.min(realMs, BETWEEN_ROUNDS_MS) : realMs;
    return after((now.endsRound ? BETWEEN_ROUNDS_MS : readyMs) / this.speed.value, () => this.index.value++);
  }

  #onKey(event: KeyboardEvent) {
    const act = {
      Space: () => this.toggle(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
    }[event.code];
    const isTaken = (event.target as Element).closest?.(
      event.code === "Space" ? "button, input, select" : "input, select",
    );
    if (!act || isTaken || event.altKey || event.metaKey) return;
    event.preventDefault();
    act();
  }

  #draw() {
    const { board } = this;
    const { view, events, endsRound, costly } = this.scene.value;
    const hasStepped = this.index.value === this.#drawnIndex + 1;
    this.#drawnIndex = this.index.value;
    board.clearGathering();
    board.draw(this.showsHidden.value ? view : withoutHiddenCards(view), hasStepped ? events : []);
    for (const event of endsRound ? events : []) {
      if (event.type === "move" && event.move.startsWith("slap"))
        board.showSlap(event.seat, Number(event.move.at(-1)));
    }
    drawBetterMove(board, view, this.isAdvised.value ? costly : undefined);
    board.listBuried(this.showsHidden.value ? view : null);
  }
}

function drawBetterMove(board: Board, view: View, costly: Scene["costly"]) {
  board.point([]);
  board.highlight({ hinted: [], aimed: [] });
  board.showTakes([]);
  if (!costly) return;
  const { reason, better, better_card, run, piles } = costly.choice;
  if (reason === "bigger_pile") {
    board.highlight({ hinted: [`centre-${better.at(-1)}`] });
    return board.showTakes(piles.map((count, pile) => ({ seat: 0, pile, count })));
  }
  const [, source, pile] = better.split(" ");
  const from = `pile-${costly.seat}-${source}`;
  const following = run.filter((card) => card !== better_card);
  const inRun = [0, 1].flatMap((owner) =>
    [0, 1, 2, 3, 4]
      .filter((index) => following.includes(faceAt(view, owner, index) ?? ""))
      .map((index) => `pile-${owner}-${index}`),
  );
  board.point([{ from, to: `centre-${pile}` }]);
  board.highlight({ hinted: [from], aimed: inRun });
}
