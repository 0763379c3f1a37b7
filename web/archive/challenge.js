/** @import { Screen } from "../ui/router.js" */
/** @import { Challenge, ChallengeAttempt, ServerInfo } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { askAboutServer, linkForOthers } from "../setup/reach.js";
import { openTable } from "../setup/tables.js";
import { t } from "../text/text.js";
import { button, h } from "../ui/dom.js";
import { link } from "../ui/router.js";
import { drawPage, figures, seconds } from "./page.js";
import { listedName, termsOf } from "./results.js";

/** @type {Screen} One deal of Speed, and how each try at it went. */
export async function challengeScreen(root, _signal, id) {
  /** @type {[Challenge, ServerInfo | null]} */
  const [{ rules, auto, level, attempts }, server] = await Promise.all([
    ask(`/api/challenges/${id}`),
    askAboutServer(),
  ]);
  const rows = attempts.map((attempt) => [
    h("bdi", {}, listedName(attempt)),
    link(`/g/${attempt.game}#review`, "", verdict(attempt)),
    seconds(attempt.duration_ms),
  ]);
  const [game, ...houseRules] = termsOf({ rules, auto });
  drawPage(
    root,
    t("challenge.title"),
    h(
      "div",
      { class: "paper" },
      h("h2", {}, `${game} · ${t("level.short", { count: level })}`),
      houseRules.length > 0 && h("p", { class: "remarks" }, houseRules.join(" · ")),
      h("p", {}, t("challenge.about")),
      button(t("challenge.play"), () => openTable({ challenge: id }), "primary"),
      figures([t("challenge.player"), t("challenge.result"), t("challenge.time")], rows),
      linkForOthers(server, `/c/${id}`, t("challenge.link")),
    ),
  );
}

/** @param {ChallengeAttempt} attempt */
function verdict({ won, by, points, cards_left }) {
  if (by !== "cards") {
    const ending = t(won ? "challenge.won.forfeit" : `challenge.${by}`);
    return points ? t("challenge.endedAt", { ending, own: points[0], other: points[1] }) : ending;
  }
  if (points)
    return t(won ? "challenge.won.points" : "challenge.lost.points", { own: points[0], other: points[1] });
  return t(won ? "challenge.won" : "challenge.lost", { count: cards_left[won ? 1 : 0] });
}
