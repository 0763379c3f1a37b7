/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { settings } from "../settings/settings.js";
import { shownName } from "../setup/naming.js";
import { showPlayerChoice } from "../setup/player-choice.js";
import { t } from "../text/text.js";
import { toast } from "../ui/toast.js";

/**
 * At a table: who sits in each of this screen's seats.
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
export function showPlayers(model, { send, keyOf }) {
  const { seats, table } = model;
  const keys = seats.map((seat) => keyOf(table.players[seat]?.successor ?? table.players[seat]?.member));
  showPlayerChoice(keys, (index, player) => {
    send({ type: "rename", seat: seats[index], player, name: settings.players[player] });
    const isBack = player === keyOf(model.table.players[seats[index]]?.member);
    if (model.table.phase === "playing" && !isBack) toast(t("players.nextGame", { name: shownName(player) }));
  });
}
