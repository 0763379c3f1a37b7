// The ways back to a player's unfinished games.

/** @import { UnfinishedGame } from "../settings/settings.js" */
import { ask } from "../host/api.js";
import { playerName } from "../model/names.js";
import { rememberVisits, unfinishedGamesOf } from "../settings/visits.js";
import { language, t } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { link } from "../ui/router.js";
import { OPTION_VALUES } from "../wire/constants.js";
import { shownName } from "./naming.js";

// A server clears a table away a week after its last use, unless it is kept.
const SURELY_KEPT_MS = 7 * 24 * 3600 * 1000;
const MOST_CHECKS = 5;

/**
 * One button, which leads to the one game or to a list of them. Null if there is none.
 * @param {string} player
 */
export function unfinishedButton(player) {
  const games = unfinishedGamesOf(player);
  if (games.length === 0) return null;
  const text = t("home.unfinished", { count: games.length });
  if (games.length === 1) return link(`/t/${games[0].table}`, "button on-felt", text);
  const title = t("home.unfinished.of", { name: shownName(player) });
  return button(
    text,
    () => openDialog(title, h("div", { class: "stack unfinished" }, ...games.map(gameLink))),
    "on-felt",
  );
}

/** @param {UnfinishedGame & {table: string}} unfinished What an earlier version stored has only its table. */
function gameLink({ table, game, rival, at }) {
  const isKnown = game && OPTION_VALUES.game.includes(game) && rival;
  const title = isKnown ? `${t(`game.${game}`)} · ${playerName(rival, 1)}` : t("home.unfinished.earlier");
  const details = [
    rival?.level && t("level.short", { count: rival.level }),
    at && new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }),
  ];
  return link(`/t/${table}`, "button", title, h("small", {}, details.filter(Boolean).join(" · ")));
}

/**
 * Stop offering the games whose tables the host has cleared away.
 * @param {string} player
 */
export function forgetClearedTables(player) {
  const old = unfinishedGamesOf(player).filter(({ at }) => at && at < Date.now() - SURELY_KEPT_MS);
  for (const { table } of old.slice(-MOST_CHECKS)) {
    ask(`/api/tables/${table}`).catch((error) => error.code === "no_such_table" && rememberVisits(table, {}));
  }
}
