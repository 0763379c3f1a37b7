/** @import { Screen } from "./ui/router.js" */
import "./css/all.css";
import { showSettings } from "./dialogs/settings.js";
import { ApiError } from "./host/api.js";
import { host } from "./host/host.js";
import { currentPath, urlOf } from "./platform/address.js";
import { inTime } from "./platform/patience.js";
import { bodyLoaded, isBrowserTooOld, keepNoticeIn, showNotice, stylesLoaded } from "./platform/start-up.js";
import { homeScreen } from "./screens/home.js";
import { missingScreen } from "./screens/missing.js";
import { prepareForOutages } from "./screens/out-of-reach.js";
import { queueScreen } from "./screens/queue.js";
import { tableScreen } from "./screens/table.js";
import { onSettings, settings } from "./settings/settings.js";
import { linkIn } from "./setup/pasted.js";
import { keepPlayersInCookie } from "./setup/player-cookie.js";
import { seekOnAfterReload } from "./setup/quick-match.js";
import { languageFor, loadLanguage } from "./text/languages.js";
import { errorText } from "./text/text.js";
import { isDialogOpen } from "./ui/dialog.js";
import { lazily } from "./ui/errors.js";
import { addScreen, replaceScreen, show } from "./ui/router.js";
import { toast } from "./ui/toast.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");

function applyLook() {
  const { dataset } = document.documentElement;
  dataset.theme = settings.theme === "auto" && darkness.matches ? "dark" : settings.theme;
  dataset.deck = settings.fourColours ? "four" : "two";
  dataset.motion = settings.lessMotion ? "less" : "auto";
}

/**
 * A screen that is fetched when it is first wanted, to keep the first visit light.
 * @param {() => Promise<Screen>} load
 * @returns {Screen}
 */
function lazyScreen(load) {
  return async (root, signal, id) => {
    try {
      const screen = await lazily(load());
      if (!signal.aborted) await screen(root, signal, id);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted) replaceScreen(missingScreen, error.code);
    }
  };
}

/**
 * An app may have taken a bracket, a full stop or the next word for a part of the link. A path that goes
 * on below its id is another screen's, and is left alone.
 */
function mendAddress() {
  const opened = currentPath();
  const path = linkIn(opened)?.path.replace(/#$/, "");
  if (path && path !== opened && !/^\/\w+\/\w+\/\w/.test(opened)) {
    history.replaceState(history.state, "", urlOf(path + location.hash));
  }
}

mendAddress();
addScreen(/^\/$/, homeScreen);
if (host.hasQuickMatch) addScreen(/^\/queue$/, queueScreen);
addScreen(/^\/t\/([\w-]+)\/?$/, tableScreen);
addScreen(
  /^\/players$/,
  lazyScreen(async () => (await import("./archive/profile.js")).profileScreen),
);
addScreen(
  /^\/g\/([\w-]+)$/,
  lazyScreen(async () => (await import("./archive/replay.js")).gameScreen),
);
addScreen(
  /^\/replay$/,
  lazyScreen(async () => (await import("./archive/open-record.js")).fileScreen),
);
addScreen(
  /^\/c\/([\w-]+)$/,
  lazyScreen(async () => (await import("./archive/challenge.js")).challengeScreen),
);
addScreen(
  /^\/today$/,
  lazyScreen(async () => (await import("./archive/daily.js")).dailyScreen),
);
addScreen(/(?:)/, missingScreen);

onSettings(async (changed) => {
  applyLook();
  if ("language" in changed) {
    const inSettings = isDialogOpen();
    const loaded = await inTime(loadLanguage(languageFor(settings.language), () => location.reload())).then(
      () => true,
      () => false,
    );
    show();
    if (inSettings) showSettings();
    if (!loaded) toast(errorText("offline"));
  }
});

async function start() {
  await bodyLoaded();
  const language = languageFor(settings.language);
  keepNoticeIn(language);
  if (isBrowserTooOld()) return showNotice("old");
  darkness.addEventListener("change", applyLook);
  applyLook();
  try {
    await Promise.all([loadLanguage(language), stylesLoaded(), keepPlayersInCookie(), host.recalled]);
  } catch {
    return showNotice("failed");
  }
  seekOnAfterReload();
  show();
  if (host.isServer) prepareForOutages();
}

start();
