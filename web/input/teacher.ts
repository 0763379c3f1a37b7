// A player's first game of each kind teaches itself: whatever is new is pointed out as soon as it is needed.
// With help that goes on for good, but for plays, whose cards are lit.

import { computed, signal } from "@preact/signals-core";
import { SYLLABUS, topicOf } from "../model/syllabus";
import type { TableModel } from "../model/table-model";

export type Teacher = ReturnType<typeof teach>;

export function teach(model: TableModel, lifetime: AbortSignal) {
  const isOn = signal(false);
  const toLearn = signal(SYLLABUS);
  // A subscriber is told of a move only once it is in the view.
  let before = model.view;
  model.subscribe((change) => {
    if (model.table.phase === "finished") isOn.value = false;
    if (change.type === "proposed" && isOn.value) {
      const topic = topicOf(before, change.seat, change.move);
      toLearn.value = { ...toLearn.value, [topic]: Math.max(0, toLearn.value[topic] - 1) };
    }
    before = model.view;
  }, lifetime);
  function isNew(seat: number, move: string) {
    const topic = topicOf(model.view, seat, move);
    if (model.table.auto && (topic === "turn" || topic === "draw")) return false;
    return (model.hasHelp(seat) && !move.startsWith("play")) || (isOn.value && toLearn.value[topic] > 0);
  }
  return {
    isOn,
    toLearn: computed(() => (isOn.value ? toLearn.value : undefined)),
    isNew,
    /** After a card that didn't fit, the next one that does is shown. */
    repeatPlay: () => (toLearn.value = { ...toLearn.peek(), play: toLearn.peek().play || 1 }),
  };
}
