/** @import { Family } from "../family/family.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { absentees, isGathering } from "../model/company.js";
import { lazily, report } from "../ui/errors.js";

/** @type {typeof Family | undefined} Once it is here, a change of seats draws the table whole at once. */
let loaded;

/**
 * Fetch the family's part of the page when the table first has more than two friends to show.
 * @param {TableModel} model
 * @param {AbortSignal} signal
 * @param {(part: typeof Family) => void} start
 */
export function whenFamilyIsNeeded(model, signal, start) {
  let isWanted = false;
  async function look() {
    const { table } = model;
    if (isWanted || !(isGathering(table) || table.asks.length > 0 || absentees(table).length > 0)) return;
    isWanted = true;
    loaded ??= (await lazily(import("../family/family.js")).catch(report))?.Family;
    // After a failure, the next news of the table brings another try.
    isWanted = Boolean(loaded);
    if (loaded && !signal.aborted) start(loaded);
  }
  model.subscribe(({ type }) => type === "table" && look(), signal);
  look();
}
