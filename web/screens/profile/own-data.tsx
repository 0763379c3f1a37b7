// What a player can do with their own data: rename, pass on, save and delete it, and shut a device out.

import { request } from "../../host/api";
import { host } from "../../host/host";
import { forgetPlayer, shownName } from "../../settings/players";
import { RenameButton } from "../../setup/naming";
import { SaveButton } from "../../setup/saving";
import { day } from "../../text/figures";
import { dotted, t } from "../../text/text";
import { askFirst, Button, ConfirmingButton, Fold, Link, report } from "../../ui";
import { Section } from "../../ui/page";
import type { Device, Profile } from "../../wire/types";
import { showPass } from "./passing";

type Props = { player: string };

export function OwnData({
  player: key,
  openPlayer,
  profile,
}: Props & { openPlayer: () => void; profile?: Profile }) {
  const isLimited = profile?.limited;
  const games = profile && profile.spit.games + profile.speed.games;
  const name = shownName(key);
  const remove = () => request("/api/me", { key, method: "DELETE" }).then(() => forgetPlayer(key), report);
  const deletion = { label: t("data.delete.yes"), consequence: t("data.delete.sure", { name }), act: remove };
  return (
    <div class="paper">
      <Fold title={<h2>{t("data.title")}</h2>} isOpen={!games}>
        <div class="stack">
          <p class="remarks">{isLimited ? t("data.limited", { name }) : t("data.about")}</p>
          <RenameButton player={key} />
          {host.isShared && host.canTakeIn && !isLimited && (
            <Button label={t("data.pass")} onClick={() => showPass(key).catch(report)} />
          )}
          {games !== 0 && <SaveButton player={key} games={games ?? 0} />}
          {host.canTakeIn && (
            <>
              <Button label={t("bring.title")} onClick={openPlayer} />
              <Link to="/replay" look="button">
                {t("replay.open")}
              </Link>
            </>
          )}
          <Button label={t("data.delete")} onClick={() => askFirst(deletion, { title: t("data.delete") })} />
        </div>
      </Fold>
    </div>
  );
}

export function Devices({
  player: key,
  changed,
  devices,
}: Props & { changed: () => void; devices: Device[] }) {
  const shutOut = (id: string) =>
    request(`/api/me/devices/${id}`, { key, method: "DELETE" }).catch(report).then(changed);
  return (
    <Section title={t("devices.title")}>
      <ul class="devices">
        {devices.map(({ id, since, whole, table, own }) => (
          <li key={id}>
            <span>
              {whole ? t("devices.whole") : table ? t("devices.at", { table }) : t("devices.atOne")}
              <small>{dotted(since && day(since), own && t("devices.own"))}</small>
            </span>
            {!own && (
              <ConfirmingButton
                look="small"
                label={t("devices.shutOut")}
                consequence={t("devices.shutOut.sure", { name: shownName(key) })}
                act={() => shutOut(id)}
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
