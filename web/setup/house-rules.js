// The form for the game and its options, in plain words. The first screen and the table share it.

/** @import { Rules } from "../wire/types.js" */
import { t } from "../text/text.js";
import { button, fill, h, setText } from "../ui/dom.js";
import { choiceRow, field, select, toggle } from "../ui/fields.js";
import { numberField } from "../ui/number-field.js";
import { OPTION_VALUES, OPTIONS_OF, STANDARD_RULES } from "../wire/constants.js";
import { typicalMinutes } from "./lengths.js";

/**
 * A game's options, but for the head start, which is a handicap.
 * @param {Rules["game"]} game
 */
function optionsOf(game) {
  return OPTIONS_OF[game].filter((name) => name !== "head_start");
}

/**
 * The ways in which these rules differ from the standard ones, each in a few words.
 * @param {Rules} rules
 */
export function changedRules(rules) {
  return optionsOf(rules.game)
    .filter((name) => rules[name] !== STANDARD_RULES[name])
    .map((name) => t(`changed.${name}`, { count: Number(rules[name]) }));
}

/** @typedef {{rules: Rules, auto: boolean}} Setup */

/**
 * The ways in which a set-up differs from the standard one, as one line.
 * @param {Setup} setup
 */
export function describeRules({ rules, auto }) {
  return [...changedRules(rules), ...(auto ? [t("changed.auto")] : [])].join(" · ") || t("options.standard");
}

/**
 * The rules as a host takes them: with no option that this version doesn't know, and no head start.
 * @param {Rules} rules
 * @returns {Partial<Rules>}
 */
export function rulesToSend(rules) {
  return Object.fromEntries(
    Object.entries(rules).filter(([name]) => name in STANDARD_RULES && name !== "head_start"),
  );
}

/**
 * The form's two parts: the choice of game, and the fold with its house rules.
 * @param {Setup} initial
 * @param {(setup: Setup) => void} changed
 * @param {(game: Rules["game"]) => number | null} [levelAt] The computer's level, if it is the opponent.
 *   Call `describe` when that changes.
 */
export function rulesForm(initial, changed, levelAt) {
  let setup = initial;
  const summary = h("small");
  const list = h("div");
  const warning = h("p", { class: "warning", role: "status" });

  /** @param {Partial<Setup>} part */
  function change(part) {
    setup = { ...setup, ...part };
    describe();
    changed(setup);
  }

  /** @param {Partial<Rules>} options */
  const changeRules = (options) => change({ rules: { ...setup.rules, ...options } });

  function drawOptions() {
    const { rules, auto } = setup;
    const reset = () => {
      change({ rules: { ...STANDARD_RULES, game: rules.game }, auto: false });
      drawOptions();
    };
    fill(
      list,
      ...optionsOf(rules.game).map((name) =>
        optionField(name, rules[name], (value) => changeRules({ [name]: value })),
      ),
      toggle(t(`option.auto.${rules.game}`), auto, (auto) => change({ auto })),
      button(t("options.reset"), reset, "small"),
    );
  }

  function describe() {
    const { rules } = setup;
    const count = typicalMinutes(rules, levelAt?.(rules.game));
    setText(summary, `${describeRules(setup)} · ${t("options.length", { count })}`);
    setText(warning, rules.game === "spit" && rules.piles === 4 ? t("options.longGame") : "");
  }

  const games = choiceRow(
    t("home.game"),
    OPTION_VALUES.game.map((game) => [
      game,
      h("b", {}, t(`game.${game}`)),
      h("small", {}, t(`game.${game}.about`)),
    ]),
    setup.rules.game,
    (game) => {
      changeRules({ game });
      drawOptions();
    },
  );
  drawOptions();
  describe();
  const fold = h("details", {}, h("summary", {}, h("span", {}, t("options.title"), summary)), list);

  /** Whether every field can be used. If one can't, the player is taken to it. */
  function isComplete() {
    const wrong = [...list.querySelectorAll("input")].find((input) => !input.validity.valid);
    if (!wrong) return true;
    fold.open = true;
    wrong.focus();
    wrong.scrollIntoView({ block: "center" });
    return false;
  }

  return { games, houseRules: h("div", { class: "house-rules" }, warning, fold), describe, isComplete };
}

/**
 * @param {keyof Rules} name
 * @param {boolean | number} value
 * @param {(value: boolean | number) => void} change
 */
function optionField(name, value, change) {
  const [label, help] = [t(`option.${name}`), t(`option.${name}.help`)];
  if (typeof value === "boolean") return toggle(label, value, change, help);
  const allowed = OPTION_VALUES[name];
  if ("min" in allowed) return numberField(label, allowed, value, change, help);
  return field(
    label,
    select(
      allowed.map((size) => [Number(size), `${size}`]),
      value,
      change,
    ),
    help,
  );
}
