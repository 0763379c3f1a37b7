// Links that are meant for other devices, on a server that may not let those in yet.

import { useSignal } from "@preact/signals";
import { ask } from "../host/api";
import { host } from "../host/host";
import { urlOf } from "../platform/address";
import { t } from "../text/text";
import { Button, report, ShareLink } from "../ui";
import type { Ways } from "../wire/types";

/** Null where no link is of use to anyone else. */
export async function askForWays() {
  return host.isShared ? ask<Ways>("/api/ways") : null;
}

/** Whether only this computer can open a link so far. */
export function isShut({ switches, tunnel_url, lan_url }: Ways) {
  return Boolean(switches && !tunnel_url && !lan_url);
}

/** For a link that leads to a new table, which nobody gets through the tunnel. */
export function withoutTunnel(ways: Ways): Ways {
  return ways.tunnel_url ? { ...ways, tunnel_url: null, url: ways.lan_url ?? urlOf("/").href } : ways;
}

export function LanOffer({ opened }: { opened: (ways: Ways) => unknown }) {
  return (
    <div class="stack centred">
      <p class="remarks">{t("invite.lanClosed")}</p>
      <Button
        label={t("invite.openLan")}
        look="small"
        onClick={() => ask<Ways>("/api/lan", { body: {} }).then(opened).catch(report)}
      />
    </div>
  );
}

type LinkProps = { ways: Ways; path: string; label: string; makesTables?: boolean };

export function LinkForOthers({ ways, path, label, makesTables }: LinkProps) {
  const known = useSignal(ways);
  const usable = makesTables ? withoutTunnel(known.value) : known.value;
  return (
    <div class="stack">
      <ShareLink url={urlOf(path, usable.url).href} label={label} />
      {isShut(usable) && <LanOffer opened={(opened) => (known.value = opened)} />}
    </div>
  );
}
