/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { isUpNext } from "../model/company.js";
import { rulesForm, rulesToSend } from "../setup/house-rules.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";

/**
 * False where the game can't be changed, or not by this screen.
 * @param {TableModel} model
 * @param {Send} send
 */
export function changeGameButton(model, send, look = "") {
  return (
    (model.seats.length > 0 || model.table.yours.some((id) => isUpNext(model.table, id))) &&
    model.offers("rules") &&
    button(t("terms.game"), () => showChangeGame(model, send), look)
  );
}

/**
 * The first screen's form, at a table. Nothing is sent until it is confirmed, since each change deals anew.
 * @param {TableModel} model
 * @param {Send} send
 */
function showChangeGame({ table, view }, send) {
  let setup = table.next_rules ?? { rules: view.rules, auto: table.auto };
  const { games, houseRules, isComplete } = rulesForm(setup, (changed) => {
    setup = changed;
  });
  function confirm() {
    if (!isComplete()) return;
    send({ type: "rules", rules: rulesToSend(setup.rules), auto: setup.auto });
    closeDialog();
  }
  const confirmation = h(
    "div",
    { class: "stack in-reach" },
    button(t("terms.game.confirm"), confirm, "primary"),
  );
  openDialog(t("terms.game"), h("div", { class: "stack" }, games, houseRules, confirmation));
}
