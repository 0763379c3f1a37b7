// "Use on another device": one browser shows a link with a player's key, and another takes the player on.

/** @import { Profile } from "../wire/types.js" */
import { ApiError, ask } from "../host/api.js";
import { forgetPlayer, isOfferedName, offeredName, savePlayer, tidyName } from "../settings/players.js";
import { remember, settings } from "../settings/settings.js";
import { linkIn } from "../setup/pasted.js";
import { lanOffer } from "../setup/reach.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h, row, svg } from "../ui/dom.js";
import { report } from "../ui/errors.js";
import { fragment, setFragment } from "../ui/router.js";
import { shareLink } from "../ui/share.js";

/**
 * @param {string} key
 * @returns {Promise<void>}
 */
export async function showPass(key) {
  const from = location.href;
  const [{ url, qr }, server] = await Promise.all([
    ask("/api/me/pass", { key, body: { name: settings.players[key] } }),
    ask("/api/server"),
  ]);
  if (location.href !== from) return;
  const picture = {
    class: "qr",
    role: "img",
    "aria-label": t("data.pass.link"),
    viewBox: `0 0 ${qr.size} ${qr.size}`,
  };
  const code = lanOffer(server, () => showPass(key)) ?? svg("svg", picture, svg("path", { d: qr.path }));
  openDialog(
    t("data.pass"),
    h("div", { class: "stack" }, h("p", {}, t("data.pass.about")), code, shareLink(url, t("data.pass.link"))),
  );
}

/**
 * Ask before taking on the player whose key the link brought: anyone could have sent it.
 * @param {AbortSignal} signal
 */
export async function offerPassedPlayer(signal) {
  if (!fragment()) return;
  const key = linkIn(`/players#${fragment()}`)?.path.split("#")[1] ?? "";
  // The key must not stay in the address bar or the history.
  setFragment("");
  try {
    const [profile, spare] = await Promise.all([knownProfile(key), sparePlayer()]);
    if (signal.aborted) return;
    if (profile) askToAdopt(key, tidyName(profile.name) || (settings.players[key] ?? offeredName()), spare);
    else openDialog(t("data.adopt.none"), h("p", {}, t("data.adopt.unknown")));
  } catch (error) {
    report(error);
  }
}

/**
 * @param {string} key
 * @param {string} name
 * @param {string | null} spare The key of a player whom this one replaces.
 */
function askToAdopt(key, name, spare) {
  function adopt() {
    savePlayer(key, name);
    remember({ player: key });
    if (spare) forgetPlayer(spare);
    closeDialog();
  }
  const buttons = row(button(t("data.keep"), closeDialog), button(t("data.adopt.yes"), adopt, "primary"));
  openDialog(t("data.adopt"), h("p", { class: "rating centred" }, h("bdi", {}, name)), buttons);
}

/**
 * Null for a key that is cut short, or whose player is deleted.
 * @param {string} key
 * @returns {Promise<Profile | null>}
 */
async function knownProfile(key) {
  try {
    const profile = await ask("/api/me", { key });
    return profile.known ? profile : null;
  } catch (error) {
    if (error instanceof ApiError && error.code === "bad_key") return null;
    throw error;
  }
}

/** The player whom this browser made up for its first visit, if nobody has named them or played as them. */
async function sparePlayer() {
  const [key, another] = Object.keys(settings.players);
  const hasVisited = Object.keys(settings.visits).some((visit) => visit.endsWith(` ${key}`));
  if (!key || another || hasVisited || !isOfferedName(settings.players[key])) return null;
  return (await knownProfile(key)) ? null : key;
}
