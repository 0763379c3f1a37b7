// "Use on another device": one browser shows a link with a player's key, and another takes the player on.

import { ask } from "../../host/api";
import { linkIn } from "../../model/pasted";
import { offeredName, tidyName } from "../../settings/players";
import { settings } from "../../settings/settings";
import { catchUp, namingOf, noteOn } from "../../setup/in-step";
import { isShut, LanOffer, withoutTunnel } from "../../setup/reach";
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
import type { Pass, Profile, Ways } from "../../wire/types";
import { adopt, knownProfile, sparePlayer } from "./adopting";

export async function showPass(key: string): Promise<void> {
  const from = location.href;
  await catchUp(key);
  const [{ url, qr }, ways] = await Promise.all([
    ask<Pass>("/api/me/pass", { key, body: namingOf(key) }),
    ask<Ways>("/api/ways"),
  ]);
  noteOn("knownToHost", key, true);
  if (location.href !== from) return;
  openDialog(
    <Sheet title={t("data.pass")} look="stack">
      <p>{t("data.pass.about")}</p>
      {isShut(withoutTunnel(ways)) ? (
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
    if (profile) askToAdopt(key, profile, spare);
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

function askToAdopt(key: string, profile: Profile, spare: string | null) {
  const name = tidyName(profile.name) || (settings.players[key] ?? offeredName());
  function take() {
    adopt(key, { ...profile, name }, spare);
    noteOn("knownToHost", key, true);
  }
  openDialog(
    <Sheet title={t("data.adopt")}>
      <p class="rating centred">
        <Name>{name}</Name>
      </p>
      <Row>
        <Button label={t("cancel")} onClick={closeDialog} />
        <Button label={t("data.adopt.yes")} look="primary" onClick={closing(take)} />
      </Row>
    </Sheet>,
  );
}
