import { addScreen, show } from "./router.js";
import { homeScreen } from "./screens/home.js";
import { missingScreen } from "./screens/missing.js";
import { tableScreen } from "./screens/table.js";
import { onSettings, settings } from "./settings.js";
import { loadLanguage } from "./text/text.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");

function applyLook() {
  const { dataset } = document.documentElement;
  dataset.theme = settings.theme === "auto" && darkness.matches ? "dark" : settings.theme;
  dataset.deck = settings.fourColours ? "four" : "two";
  dataset.motion = settings.lessMotion ? "less" : "auto";
}

addScreen(/^\/$/, homeScreen);
addScreen(/^\/t\/([\w-]+)\/?$/, tableScreen);
addScreen(/(?:)/, missingScreen);

onSettings(async (changed) => {
  applyLook();
  if ("language" in changed) {
    await loadLanguage(settings.language);
    show();
  }
});

darkness.addEventListener("change", applyLook);
applyLook();
loadLanguage(settings.language).then(show);
