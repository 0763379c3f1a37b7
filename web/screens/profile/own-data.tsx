// What a player can do with their own data: rename, pass on, export and delete it, and shut a device out.

import { request } from "../../host/api";
import { host } from "../../host/host";
import { forgetPlayer, shownName } from "../../settings/players";
import { RenameButton } from "../../setup/naming";
import { day } from "../../text/figures";
import { dotted, t } from "../../text/text";
import { askFirst, Button, ConfirmingButton, Link, openDialog, report } from "../../ui";
import { download } from "../../ui/download";
import { Section } from "../../ui/page";
import type { Device } from "../../wire/types";
import { Bringing } from "../files/bringing";
import { showPass } from "./passing";

type Props = { player: string; changed: () => void };

/** @param isLimited Whether a table's owner let this device in as another player. */
export function OwnData({ player: key, changed, isLimited }: Props & { isLimited?: boolean }) {
  const name = shownName(key);
  const remove = () => request("/api/me", { key, method: "DELETE" }).then(() => forgetPlayer(key), report);
  const deletion = { label: t("data.delete.yes"), consequence: t("data.delete.sure", { name }), act: remove };
  return (
    <Section title={t("data.title")}>
      <p class="remarks">{isLimited ? t("data.limited", { name }) : t("data.about")}</p>
      <RenameButton player={key} />
      {host.canInvite && !isLimited && (
        <Button label={t("data.pass")} onClick={() => showPass(key).catch(report)} />
      )}
      <Button label={t("data.export")} onClick={() => download("/api/me/export", { key }).catch(report)} />
      <Button
        label={t("bring.title")}
        onClick={() => openDialog(<Bringing player={key} changed={changed} />)}
      />
      <Link to="/replay" look="button">
        {t("replay.open")}
      </Link>
      <Button label={t("data.delete")} onClick={() => askFirst(deletion, { title: t("data.delete") })} />
    </Section>
  );
}

export function Devices({ player: key, changed, devices }: Props & { devices: Device[] }) {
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
