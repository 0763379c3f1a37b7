import { ApiError } from "./api.js";
import { showSettings } from "./dialogs/settings.js";
import { addScreen, replaceScreen, show } from "./router.js";
import { homeScreen } from "./screens/home.js";
import { missingScreen } from "./screens/missing.js";
import { HAS_QUICK_MATCH, queueScreen, seekOnAfterReload } from "./screens/queue.js";
import { tableScreen } from "./screens/table.js";
import { onSettings, settings } from "./settings.js";
import { errorText, loadLanguage } from "./text/text.js";
import { isDialogOpen } from "./ui/dialog.js";
import { toast } from "./ui/toast.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");

function applyLook() {
  const { dataset } = document.documentElement;
  dataset.theme = settings.theme === "auto" && darkness.matches ? "dark" : settings.theme;
  dataset.deck = settings.fourColours ? "four" : "two";
  dataset.motion = settings.lessMotion ? "less" : "auto";
}

/**
 * The screens about finished games are fetched when they are first wanted, to keep the first visit light.
 * @param {() => Promise<import("./router.js").Screen>} load
 * @returns {import("./router.js").Screen}
 */
function archived(load) {
  return async (root, signal, id) => {
    try {
      const screen = await load().catch(() => Promise.reject(new ApiError("stale_page")));
      if (!signal.aborted) await screen(root, signal, id);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted) replaceScreen(missingScreen, error.code);
    }
  };
}

addScreen(/^\/$/, homeScreen);
if (HAS_QUICK_MATCH) addScreen(/^\/queue$/, queueScreen);
addScreen(/^\/t\/([\w-]+)\/?$/, tableScreen);
addScreen(
  /^\/players$/,
  archived(async () => (await import("./archive/profile.js")).profileScreen),
);
addScreen(
  /^\/g\/([\w-]+)$/,
  archived(async () => (await import("./archive/replay.js")).gameScreen),
);
addScreen(
  /^\/replay$/,
  archived(async () => (await import("./archive/replay.js")).fileScreen),
);
addScreen(
  /^\/c\/([\w-]+)$/,
  archived(async () => (await import("./archive/challenge.js")).challengeScreen),
);
addScreen(/(?:)/, missingScreen);

onSettings(async (changed) => {
  applyLook();
  if ("language" in changed) {
    const inSettings = isDialogOpen();
    const loaded = await loadLanguage(settings.language).then(
      () => true,
      () => false,
    );
    show();
    if (inSettings) showSettings();
    if (!loaded) toast(errorText("offline"));
  }
});

darkness.addEventListener("change", applyLook);
applyLook();
loadLanguage(settings.language).then(seekOnAfterReload).then(show);
