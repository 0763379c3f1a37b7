// Handicaps: choosing them, and saying them.

/** @import { Send } from "../host/connection.js" */
/** @import { Change, TableModel } from "../model/table-model.js" */
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { toast } from "../ui/toast.js";

const HEAD_STARTS = { 2: "nudge", 4: "boost", 7: "lead", 10: "rocket" };
const GAPS_MS = { 700: "stroll", 1400: "tortoise", 2500: "snail" };

/**
 * It follows the table while it is open, since the other player may be choosing too.
 * @param {TableModel} model
 * @param {Send} send
 */
export function showHandicaps(model, send) {
  const advice = h("p", { class: "remarks" });
  const sections = [0, 1].map(() => h("div", { class: "handicaps" }));
  /** What each section shows, so that one is drawn anew only when it is out of date. */
  const shown = ["", ""];

  /** @param {number} seat */
  function draw(seat) {
    const { head_start = 0, gap_ms = 0 } = model.table.players[seat] ?? {};
    const [name, handicap] = [model.names[seat], { head_start, gap_ms }];
    if (shown[seat] === JSON.stringify([name, handicap])) return;
    shown[seat] = JSON.stringify([name, handicap]);
    /** @param {Partial<typeof handicap>} change */
    const set = (change) => {
      send({ type: "handicap", seat, ...change });
      shown[seat] = JSON.stringify([name, Object.assign(handicap, change)]);
    };
    const cards = sizeChoices(HEAD_STARTS, head_start, (count) => t("count.cards", { count }));
    const gaps = sizeChoices(GAPS_MS, gap_ms, (ms) => t("count.seconds", { seconds: ms / 1000 }));
    fill(
      sections[seat],
      h("h3", {}, h("bdi", {}, name)),
      field(
        t("option.head_start"),
        select(cards, head_start, (head_start) => set({ head_start })),
      ),
      field(
        t("handicap.gap"),
        select(gaps, gap_ms, (gap_ms) => set({ gap_ms })),
      ),
    );
  }

  /** @param {Change} [change] */
  function refresh(change) {
    setText(advice, t(`handicap.advice.${model.view.rules.game}`));
    if (change && change.type !== "table") return;
    for (const seat of [0, 1]) draw(seat);
    if (model.table.phase === "setup") return;
    closeDialog();
    toast(t("handicap.tooLate"));
  }

  model.subscribe(
    refresh,
    openDialog(t("handicap.title"), h("p", {}, t("handicap.help")), advice, ...sections),
  );
  refresh();
}

/**
 * The named sizes of a handicap, and the present one if it has no name.
 * @param {Record<number, string>} names
 * @param {number} present
 * @param {(size: number) => string} amount
 * @returns {[number, string][]}
 */
function sizeChoices(names, present, amount) {
  const sizes = [...new Set([0, present, ...Object.keys(names).map(Number)])].sort((a, b) => a - b);
  return sizes.map((size) => {
    if (size === 0) return [0, t("handicap.none")];
    return [size, names[size] ? `${t(`handicap.size.${names[size]}`)} (${amount(size)})` : amount(size)];
  });
}

/**
 * Each handicap as a sentence.
 * @param {{head_start: number[], gap_ms: number[]}} handicaps By seat.
 * @param {string[]} names
 */
export function handicapTexts({ head_start, gap_ms }, names) {
  return names.flatMap((name, seat) => [
    ...(head_start[seat] ? [t("handicap.headStart.long", { name, count: head_start[seat] })] : []),
    ...(gap_ms[seat] ? [t("handicap.gap.long", { name, seconds: gap_ms[seat] / 1000 })] : []),
  ]);
}
