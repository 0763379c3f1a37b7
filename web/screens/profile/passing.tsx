// "Use on another device": one browser shows a link with a player's key, and another takes the player on.

import { batch } from "@preact/signals";
import { ApiError, ask } from "../../host/api";
import { faceForName } from "../../model/offered-names";
import { linkIn } from "../../model/pasted";
import { forgetPlayer, offeredName, savePlayer, tidyName } from "../../settings/players";
import { remember, settings } from "../../settings/settings";
import { LanOffer, mayOpenLan } from "../../setup/reach";
import { t } from "../../text/text";
import {
  Button,
  closeDialog,
  closing,
  fragment,
  Name,
  openDialog,
  Row,
  report,
  ShareLink,
  Sheet,
  setFragment,
} from "../../ui";
import type { Pass, Profile, ServerInfo } from "../../wire/types";

export async function showPass(key: string): Promise<void> {
  const from = location.href;
  const [{ url, qr }, server] = await Promise.all([
    ask<Pass>("/api/me/pass", { key, body: { name: settings.players[key] } }),
    ask<ServerInfo>("/api/server"),
  ]);
  if (location.href !== from) return;
  openDialog(
    <Sheet title={t("data.pass")} look="stack">
      <p>{t("data.pass.about")}</p>
      {mayOpenLan(server) ? (
        <LanOffer opened={() => showPass(key)} />
      ) : (
        <svg class="qr" role="img" aria-label={t("data.pass.link")} viewBox={`0 0 ${qr.size} ${qr.size}`}>
          <path d={qr.path} />
        </svg>
      )}
      <ShareLink url={url} label={t("data.pass.link")} />
    </Sheet>,
  );
}

/** Ask before taking on the player whose key the link brought: anyone could have sent it. */
export async function offerPassedPlayer(lifetime: AbortSignal) {
  if (!fragment()) return;
  const key = linkIn(`/players#${fragment()}`)?.path.split("#")[1] ?? "";
  // The key must not stay in the address bar or the history.
  setFragment("");
  try {
    const [profile, spare] = await Promise.all([knownProfile(key), sparePlayer()]);
    if (lifetime.aborted) return;
    if (profile) askToAdopt(key, tidyName(profile.name) || (settings.players[key] ?? offeredName()), spare);
    else
      openDialog(
        <Sheet title={t("data.adopt.none")}>
          <p>{t("data.adopt.unknown")}</p>
        </Sheet>,
      );
  } catch (error) {
    report(error);
  }
}

/** @param spare The key of a player whom this one replaces. */
function askToAdopt(key: string, name: string, spare: string | null) {
  const adopt = () =>
    batch(() => {
      savePlayer(key, name);
      remember({ player: key });
      if (spare) forgetPlayer(spare);
    });
  openDialog(
    <Sheet title={t("data.adopt")}>
      <p class="rating centred">
        <Name>{name}</Name>
      </p>
      <Row>
        <Button label={t("cancel")} onClick={closeDialog} />
        <Button label={t("data.adopt.yes")} look="primary" onClick={closing(adopt)} />
      </Row>
    </Sheet>,
  );
}

/** Null for a key that is cut short, or whose player is deleted. */
async function knownProfile(key: string) {
  try {
    const profile = await ask<Profile>("/api/me", { key });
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
  if (!key || another || hasVisited || !faceForName(settings.players[key])) return null;
  return (await knownProfile(key)) ? null : key;
}
