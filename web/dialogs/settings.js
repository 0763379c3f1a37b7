import { remember, settings } from "../settings/settings.js";
import { LANGUAGES } from "../text/languages.js";
import { language, t } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { lazily, report } from "../ui/errors.js";
import { field, select, toggle } from "../ui/fields.js";

const PLAY = /** @type {const} */ (["sound", "autoCall", "hints", "leftHanded", "faceToFace", "latency"]);
const LOOK = /** @type {const} */ (["largeRanks", "fourColours", "markRed", "lessMotion"]);

export function showSettings() {
  /** @param {typeof PLAY[number] | typeof LOOK[number]} name */
  const setting = (name) => toggle(t(`setting.${name}`), settings[name], (on) => remember({ [name]: on }));
  const themes = ["auto", "light", "dark"];
  const theme = select(
    themes.map((name) => [name, t(`theme.${name}`)]),
    settings.theme,
    (theme) => remember({ theme }),
  );
  openDialog(
    t("settings.title"),
    field(t("setting.language"), languageSwitch()),
    h("h3", {}, t("settings.play")),
    ...PLAY.map(setting),
    button(
      t("keys.change"),
      () => lazily(import("./keys.js")).then((keys) => keys.showKeys(), report),
      "small",
    ),
    h("h3", {}, t("settings.look")),
    field(t("setting.theme"), theme),
    ...LOOK.map(setting),
  );
}

export function languageSwitch() {
  /** @type {[string, string][]} Each language under its own name, for those who can't read this one. */
  const choices = LANGUAGES.map((code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return [code, name[0].toLocaleUpperCase(code) + name.slice(1)];
  });
  const input = select(choices, language(), (language) => remember({ language }));
  input.setAttribute("aria-label", t("setting.language"));
  return input;
}
