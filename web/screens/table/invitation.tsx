// The ways to a table from other devices: over the Wi-Fi, and through the tunnel from far away.

import { signal, useSignal } from "@preact/signals";
import { useContext, useLayoutEffect } from "preact/hooks";
import { ApiError, ask } from "../../host/api";
import { host } from "../../host/host";
import { urlOf } from "../../platform/address";
import { after } from "../../platform/lifetime";
import { isUnnamed } from "../../settings/faces";
import { NameAndFace } from "../../setup/greeting";
import { isShut } from "../../setup/reach";
import { t } from "../../text/text";
import {
  Button,
  Choices,
  Dots,
  explain,
  openDialog,
  Row,
  report,
  ShareLink,
  Sheet,
  useAnswer,
} from "../../ui";
import type { Switches, Ways } from "../../wire/types";
import type { AtTable, Props } from "./at-table";
import { TableEdition } from "./edition";
import "./invitation.css";

const POLL_MS = 500;

/** Which way is shown while both are open. */
const preferred = signal<"tunnel" | "lan">("tunnel");

/** A guest of a pocket takes no game against the computer home, so it invites only to people's tables. */
function mayInvite({ model }: AtTable) {
  return host.isShared || (host.canInvite && model.offers("turns"));
}

export function InviteButton({
  at,
  look,
  label = t("invite.menu"),
}: Props & { look?: string; label?: string }) {
  return mayInvite(at) ? (
    <Button label={label} look={look} onClick={() => openDialog(<InviteSheet at={at} />)} />
  ) : null;
}

function InviteSheet({ at }: Props) {
  const player = at.keyOf(at.model.table.yours[0]);
  return (
    <Sheet title={t("invite.menu")} look="stack centred">
      {player && isUnnamed(player) && <NameAndFace player={player} />}
      <WaysIn at={at} mayShutWifi />
      {!at.model.table.players.includes(null) && <p class="remarks">{t("invite.toWatch")}</p>}
    </Sheet>
  );
}

type WaysProps = Props & { mayShutWifi?: boolean };

export function WaysIn(props: WaysProps) {
  const { Invitation } = useContext(TableEdition);
  if (!Invitation) return <ServersWays {...props} />;
  return mayInvite(props.at) ? <Invitation at={props.at} /> : null;
}

export function LineNews({ at }: Props) {
  const { LineNews } = useContext(TableEdition);
  return LineNews ? <LineNews id={at.id} /> : null;
}

function ServersWays({ at, mayShutWifi = false }: WaysProps) {
  const { answer: ways, error, reload } = useAnswer(() => ask<Ways>("/api/ways"));
  const lacksProgram = useSignal(false);
  // The table's own link changes when a way is opened or shut, from whichever screen.
  const link = at.model.table.url;
  const { switches, tunnel_url, lan_url } = ways ?? {};
  const isConnecting = switches?.tunnel === "starting" || switches?.tunnel === "reconnecting";
  useLayoutEffect(() => {
    const isStale = ways && (isConnecting || !link.startsWith(ways.url));
    return isStale ? after(POLL_MS, reload) : undefined;
  }, [isConnecting && ways, link]);

  async function turn(way: "lan" | "tunnel", isOn: boolean) {
    const hasBeenTold = lacksProgram.value;
    preferred.value = way;
    const failure = await ask(`/api/${way}`, { method: isOn ? "POST" : "DELETE" }).then(
      () => null,
      (error) => error,
    );
    lacksProgram.value = failure instanceof ApiError && failure.code === "no_cloudflared";
    if (failure && (!lacksProgram.value || hasBeenTold)) report(failure);
    await reload();
  }

  // Until a way is open, the QR code and the short code would lead another device nowhere.
  const hasNoWay = ways && isShut(ways);
  const isFarOff = !tunnel_url && !isConnecting;
  const farText = isFarOff ? (lacksProgram.value ? "trouble.retry" : "ways.openFar") : "ways.closeFar";
  return (
    <div class="stack ways-view">
      {error && (
        <>
          <p class="warning">{explain(error)}</p>
          <Row>
            <Button label={t("trouble.retry")} look="small" onClick={reload} />
          </Row>
        </>
      )}
      {hasNoWay && <p class="remarks">{t("invite.lanClosed")}</p>}
      {tunnel_url && lan_url && (
        <Choices
          label={t("ways.where")}
          choices={[
            ["tunnel", t("ways.far")],
            ["lan", t("ways.wifi")],
          ]}
          value={preferred.value}
          onChange={(way) => (preferred.value = way)}
        />
      )}
      {ways && !hasNoWay && <Codes at={at} ways={ways} />}
      {tunnel_url && <p class="remarks">{t("ways.anyone")}</p>}
      {switches && (
        <Row>
          {switches.lan === false && (
            <Button
              label={t("invite.openLan")}
              look={hasNoWay ? "primary" : "small"}
              onClick={() => turn("lan", true)}
            />
          )}
          {switches.lan && mayShutWifi && (
            <Button label={t("ways.closeWifi")} look="small" onClick={() => turn("lan", false)} />
          )}
          <Button
            label={t(farText)}
            look={hasNoWay ? "" : "small"}
            onClick={() => turn("tunnel", isFarOff)}
          />
        </Row>
      )}
      {switches && (lacksProgram.value ? <HowToInstall {...switches} /> : <TunnelNews {...switches} />)}
      {hasNoWay && <ShareLink url={urlOf(`/t/${at.id}`, ways.url).href} label={t("invite.link")} />}
    </div>
  );
}

function Codes({ at, ways: { url, tunnel_url, lan_url, lan_named_url } }: Props & { ways: Ways }) {
  const wifiUrl = !tunnel_url || preferred.value === "lan" ? lan_url : null;
  const site = wifiUrl ?? url;
  // The site is in the picture's address only so that a browser never shows an earlier one.
  const query = new URLSearchParams({ way: wifiUrl ? "lan" : "shared", site });
  // The tunnel takes no codes, since they could be guessed.
  const code = site !== tunnel_url && host.canMakeTables && at.model.table.code?.replace(/^(.{3})\s*/, "$1 ");
  const link = urlOf(`/t/${at.id}`, site).href;
  const named = wifiUrl && lan_named_url !== wifiUrl && lan_named_url;
  return (
    <div class="ways" data-invitation={link}>
      <img class="qr" alt={t("invite.qr")} src={urlOf(`/t/${at.id}/qr.svg?${query}`).href} />
      <div class="stack">
        {code && (
          <p>
            {t("invite.code", { host: asTyped(site) })}
            <b class="code" translate={false}>
              {code}
            </b>
          </p>
        )}
        {named && <p class="remarks">{t("ways.named", { hostName: asTyped(named) })}</p>}
        <ShareLink url={link} label={t("invite.link")} />
      </div>
    </div>
  );
}

function asTyped(site: string) {
  return site.replace(/^\w+:\/\/|\/$/g, "");
}

function TunnelNews({ tunnel, tunnel_trouble }: Switches) {
  if (tunnel === "starting" || tunnel === "reconnecting")
    return (
      <div role="status">
        <p>{t(tunnel === "starting" ? "ways.opening" : "ways.reconnecting")}</p>
        <Dots />
      </div>
    );
  if (tunnel === "idle")
    return (
      <p key="idle" role="status">
        {t("ways.idle")}
      </p>
    );
  if (tunnel !== "failed") return null;
  return (
    <div key="failed" role="alert">
      <p class="warning">{t("ways.failed")}</p>
      <p class="remarks" lang="en">
        {tunnel_trouble}
      </p>
    </div>
  );
}

function HowToInstall({ install_command, install_url }: Switches) {
  return (
    <div class="stack" role="alert">
      <p>{t(install_command ? "ways.install.command" : "ways.install.download")}</p>
      {install_command ? (
        <code translate={false}>{install_command}</code>
      ) : (
        <a href={install_url} target="_blank" rel="noreferrer">
          {asTyped(install_url)}
        </a>
      )}
    </div>
  );
}
