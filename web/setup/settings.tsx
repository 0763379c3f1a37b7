import { useSignal } from "@preact/signals";
import { fileUrl } from "../platform/address";
import { loadLanguage } from "../platform/language";
import { inTime } from "../platform/patience";
import { remember, settings } from "../settings/settings";
import { LANGUAGES } from "../text/languages";
import { errorText, language, t } from "../text/text";
import { Button, Field, openDialog, Select, Sheet, Toggle, toast } from "../ui";
import { BackChoice } from "./backs";
import { KeysSheet } from "./keys";

const PLAY = ["sound", "autoCall", "hints", "leftHanded", "faceToFace", "latency"] as const;
const LOOK = ["largeRanks", "fourColours", "markRed", "lessMotion"] as const;
const THEMES = ["auto", "light", "dark"];

export function showSettings() {
  openDialog(<Settings />);
}

function Settings() {
  const toggle = (name: (typeof PLAY | typeof LOOK)[number]) => (
    <Toggle
      key={name}
      label={t(`setting.${name}`)}
      value={settings[name]}
      onChange={(on) => remember({ [name]: on })}
    />
  );
  return (
    <Sheet title={t("settings.title")}>
      <Field label={t("setting.language")}>
        <LanguageSwitch />
      </Field>
      <BackChoice />
      <h3>{t("settings.play")}</h3>
      {PLAY.map(toggle)}
      <Button label={t("keys.change")} look="small" onClick={() => openDialog(<KeysSheet />)} />
      <h3>{t("settings.look")}</h3>
      <Field label={t("setting.theme")}>
        <Select
          choices={THEMES.map((name) => [name, t(`theme.${name}`)])}
          value={settings.theme}
          onChange={(theme) => remember({ theme })}
        />
      </Field>
      {LOOK.map(toggle)}
      <p class="remarks">
        {/* In a tab of its own, so that no game is left for it. */}
        <a href={fileUrl("licences.txt")} target="_blank" rel="noreferrer">
          {t("settings.licences")}
        </a>
      </p>
    </Sheet>
  );
}

function LanguageSwitch() {
  const asked = useSignal<string>();
  async function choose(code: string) {
    asked.value = code;
    // A file that is gone means that the server has been upgraded.
    await inTime(loadLanguage(code, () => location.reload())).then(
      () => remember({ language: code }),
      () => toast(errorText("offline")),
    );
    asked.value = undefined;
  }
  // Each language is under its own name, for those who can't read this one.
  const choices = Object.keys(LANGUAGES).map((code): [string, string] => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return [code, name[0].toLocaleUpperCase(code) + name.slice(1)];
  });
  return (
    <Select
      label={t("setting.language")}
      choices={choices}
      value={asked.value ?? language()}
      onChange={choose}
    />
  );
}
