// Links that are meant for other devices, on a server that may not let those in yet.

import { useSignal } from "@preact/signals";
import { ask } from "../host/api";
import { host } from "../host/host";
import { urlOf } from "../platform/address";
import { t } from "../text/text";
import { Button, report, ShareLink } from "../ui";
import type { ServerInfo } from "../wire/types";

/** Null where no link is of use to anyone else. */
export async function askAboutServer() {
  return host.isShared ? ask<ServerInfo>("/api/server") : null;
}

export function mayOpenLan({ reach, can_open_lan }: ServerInfo) {
  return reach === "computer" && can_open_lan;
}

export function LanOffer({ opened }: { opened: (server: ServerInfo) => unknown }) {
  return (
    <div class="stack centred">
      <p class="remarks">{t("invite.lanClosed")}</p>
      <Button
        label={t("invite.openLan")}
        look="small"
        onClick={() => ask<ServerInfo>("/api/lan", { body: {} }).then(opened).catch(report)}
      />
    </div>
  );
}

export function LinkForOthers({ server, path, label }: { server: ServerInfo; path: string; label: string }) {
  const known = useSignal(server);
  return (
    <div class="stack">
      <ShareLink url={urlOf(path, known.value.url).href} label={label} />
      {mayOpenLan(known.value) && <LanOffer opened={(opened) => (known.value = opened)} />}
    </div>
  );
}
