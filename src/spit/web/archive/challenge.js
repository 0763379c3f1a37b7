/** @import { Challenge } from "./wire.js" */
import { ask, openTable } from "../api.js";
import { playerName } from "../play/names.js";
import { link } from "../router.js";
import { changedRules } from "../screens/house-rules.js";
import { t } from "../text/text.js";
import { button, h } from "../ui/dom.js";
import { drawPage, figures, seconds } from "./page.js";
import { linkForOthers } from "./reach.js";

/** @type {import("../router.js").Screen} One deal of Speed, and how each try at it went. */
export async function challengeScreen(root, _signal, id) {
  /** @type {[Challenge, import("../wire.js").ServerInfo]} */
  const [{ rules, level, attempts }, server] = await Promise.all([
    ask(`/api/challenges/${id}`),
    ask("/api/server"),
  ]);
  const rows = attempts.map(({ game, name, won, duration_ms, cards_left }) => [
    h("bdi", {}, playerName({ name, level: null }, 0)),
    link(
      `/g/${game}#review`,
      "",
      t(won ? "challenge.won" : "challenge.lost", { count: cards_left[won ? 1 : 0] }),
    ),
    seconds(duration_ms),
  ]);
  const terms = [t(`game.${rules.game}`), t("level.short", { count: level }), ...changedRules(rules)];
  drawPage(
    root,
    t("challenge.title"),
    h(
      "div",
      { class: "paper" },
      h("h2", {}, terms.join(" · ")),
      h("p", {}, t("challenge.about")),
      button(t("challenge.play"), () => openTable({ challenge: id }), "primary"),
      figures([t("challenge.player"), t("challenge.result"), t("challenge.time")], rows),
      linkForOthers(server, `/c/${id}`, t("challenge.link")),
    ),
  );
}
