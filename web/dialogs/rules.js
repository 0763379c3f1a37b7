/** @import { Setup } from "../setup/house-rules.js" */
/** @import { Rules } from "../wire/types.js" */
import { cardPicture } from "../board/faces.js";
import { keyFor, keyLabel } from "../settings/keys.js";
import { changedRules } from "../setup/house-rules.js";
import { t } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const TOPICS = {
  spit: ["goal", "play", "layout", "stuck", "slap", "ending"],
  speed: ["goal", "play", "draw", "stuck", "ending"],
};
/** The options that would make the standard text untrue. Each fills the blank of its name. */
const VARYING = /** @type {const} */ ([
  "alternate_colours",
  "wrap",
  "play_equal",
  "stack_equal",
  "slap",
  "one_pile_finish",
]);

/**
 * @param {Setup} setup
 * @param {boolean} isShared Whether two play on this device.
 */
export function showRules({ rules, auto }, isShared) {
  const { game, target } = rules;
  const changed = [...changedRules(rules), ...(auto ? [t("changed.auto")] : [])];
  const clauses = {
    ...Object.fromEntries(VARYING.map((name) => [name, t(`clause.${name}.${rules[name]}`)])),
    auto: t(`clause.auto.${game}.${auto}`),
    target: target ? t("clause.target.some", { count: target }) : t("clause.target.none"),
  };
  const run = exampleRun(rules);
  const ranks = run.map((card) => t(`rank.${card[0]}`)).join(", ");
  /**
   * @param {string} title
   * @param {string} text
   */
  const topic = (title, text) => [h("h3", {}, title), h("p", {}, text)];
  openDialog(
    t("rules.of", { game: t(`game.${game}`) }),
    h("div", { class: "run", role: "img", "aria-label": t("rules.run", { ranks }) }, ...run.map(cardPicture)),
    ...(changed.length ? topic(t("options.title"), changed.join(" · ")) : []),
    ...TOPICS[game].flatMap((name) => topic(t(`rules.topic.${name}`), t(`rules.${game}.${name}`, clauses))),
    ...topic(t("rules.topic.controls"), t("rules.controls")),
    keyTable(rules, isShared ? ["near", "far"] : ["solo"]),
  );
}

/** @param {Rules} rules */
function exampleRun({ wrap, play_equal }) {
  if (play_equal) return (wrap ? "QS KH KC AD 2S" : "5S 6H 6C 7D 8S").split(" ");
  return (wrap ? "QS KH AC 2D 3S" : "5S 6H 7C 8D 9S").split(" ");
}

/**
 * The keys as this browser has them.
 * @param {Rules} rules
 * @param {string[]} sets
 */
function keyTable({ game, piles }, sets) {
  const isSpit = game === "spit";
  /** @type {[label: string, actions: string[]][]} */
  const rows = [
    [t("rules.keys.cards"), Array.from({ length: isSpit ? piles : 5 }, (_, index) => `pile${index}`)],
    [t(`rules.keys.centre.${game}`), ["centre0", "centre1"]],
    [t(`rules.keys.call.${game}`), ["call"]],
  ];
  if (isSpit) rows.push([t("keys.action.shift"), ["shift"]]);
  rows.push([t("keys.action.read"), ["read"]]);
  const heads = sets.length > 1 && sets.map((set) => h("th", { scope: "col" }, t(`keys.set.${set}`)));
  /** @param {string[]} actions */
  const cells = (actions) =>
    sets.map((set) => h("td", {}, ...actions.map((action) => h("kbd", {}, keyLabel(keyFor(set, action))))));
  return h(
    "table",
    { class: "keys listed", "aria-label": t("keys.title") },
    heads && h("tr", {}, h("td"), ...heads),
    ...rows.map(([label, actions]) => h("tr", {}, h("th", { scope: "row" }, label), ...cells(actions))),
  );
}
