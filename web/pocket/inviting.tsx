// What a table's screen shows of friends' devices: the invitation, the wait for a host, and what is in the way.

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { hostNameIn, invitationPath, isInvitation } from "../model/invitation";
import { guestTrouble, hostTrouble } from "../peers/news";
import { putInAddress, urlOf } from "../platform/address";
import { Timer } from "../platform/lifetime";
import { stayAwake } from "../platform/wake-lock";
import type { Props } from "../screens/table/at-table";
import type { TableEdition } from "../screens/table/edition";
import { invitationTo } from "../settings/invitations";
import { tidyName } from "../settings/players";
import { remember, settings } from "../settings/settings";
import { tellApart } from "../text/distinct";
import { t } from "../text/text";
import {
  Button,
  explain,
  goHome,
  IconButton,
  Link,
  lazily,
  Row,
  route,
  ShareLink,
  shownPlayer,
  useAnswer,
  useLifetime,
} from "../ui";
import { Laying } from "../ui/laying";
import { attend, guestsElsewhere, listenForFriends, troubleShown } from "./friends";

const QUIET_ZONE = 4;
const LONG_WAIT_MS = 20_000;

export const POCKET_TABLE: TableEdition = { Invitation, Arriving, LineNews, attend };

export function ServerLink() {
  const { server } = document.documentElement.dataset;
  return server ? (
    <a class="pocket-link" href={server}>
      {t("pocket.toServer")}
    </a>
  ) : null;
}

/** The ways to the tables at which guests wait for their host. */
export function GuestsLinks() {
  const ids = guestsElsewhere.value;
  const labels = tellApart(ids.map(() => t("line.guestsWait")));
  return ids.length > 0 ? (
    <nav class="row pocket-guests" aria-label={t("line.guestsWait")}>
      {ids.map((id, index) => (
        <Link key={id} to={`/t/${id}`} look="button small">
          {labels[index]}
        </Link>
      ))}
    </nav>
  ) : null;
}

function Invitation({ at: { id, model } }: Props) {
  const { answer: meeting, error } = useAnswer(() => lazily(import("../peers/answering")));
  const isGuest = isInvitation(id);
  const { members, owner } = model.table;
  useLifetime((lifetime) => {
    if (isGuest) return;
    listenForFriends();
    remember({ inviting: id });
    lifetime.addEventListener("abort", () => remember({ inviting: "" }));
  });
  const hostName = isGuest ? invitationTo(id).hostName : settings.players[shownPlayer()];
  const link = useMemo(
    () => meeting && urlOf(invitationPath(isGuest ? id : meeting.invitationFor(id), hostName)).href,
    [meeting, id, hostName],
  );
  useLifetime(() => link && !isGuest && putInAddress(link), [link]);
  const qr = useMemo(() => link && meeting?.qrOf(link, { border: QUIET_ZONE }), [link]);
  return (
    <div class="stack ways-view">
      {error && <p class="warning">{explain(error)}</p>}
      {!isGuest && <GuestsLinks />}
      {!isGuest && <LineNews id={id} />}
      {isGuest && members.some((one) => one.id === owner && !one.present) && (
        <p>{t("line.hostElsewhere", { name: model.nameOf(owner) ?? "" })}</p>
      )}
      {link && qr && (
        <div class="ways" data-invitation={link}>
          <svg class="qr" role="img" aria-label={t("invite.qr")} viewBox={`0 0 ${qr.size} ${qr.size}`}>
            <path
              d={qr.data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : ""))).join("")}
            />
          </svg>
          <div class="stack">
            <p>{isGuest ? t("invite.passOn", { name: hostNameOf(id) }) : t("invite.send")}</p>
            <ShareLink url={link} label={t("invite.link")} />
          </div>
        </div>
      )}
    </div>
  );
}

function Arriving({ id }: { id: string }) {
  // A guest whose phone has locked itself would not be seated.
  useLifetime((lifetime) => isInvitation(id) && stayAwake(lifetime));
  if (!isInvitation(id)) return <Laying />;
  return (
    <div class="arriving">
      <IconButton icon="close" look="give-up" label={t("cancel")} onClick={goHome} />
      <Laying title={t("line.joining", { name: hostNameOf(id) })}>
        <LineNews id={id} isArriving />
      </Laying>
    </div>
  );
}

function LineNews({ id, isArriving = false }: { id: string; isArriving?: boolean }) {
  const isGuest = isInvitation(id);
  const trouble = (isGuest ? guestTrouble : hostTrouble).value;
  useLifetime((lifetime) => {
    troubleShown.value++;
    lifetime.addEventListener("abort", () => troubleShown.value--);
  });
  const isLong = useSignal(false);
  useLifetime(
    (lifetime) => {
      isLong.value = false;
      if (trouble === "waiting") new Timer(lifetime).start(LONG_WAIT_MS, () => (isLong.value = true));
    },
    [trouble],
  );
  const isHosts = !isGuest && (trouble === "blocked" || trouble === "version");
  return (
    <div class={isArriving && trouble ? "line-news paper" : "line-news"} role="status">
      {trouble && (
        <p data-line={trouble} class={trouble === "waiting" ? "" : "warning line-trouble"}>
          {isHosts ? t(`line.host.${trouble}`) : t(`line.${trouble}`, { name: hostNameOf(id) })}
        </p>
      )}
      {isLong.value && <p>{t("line.longWait", { name: hostNameOf(id) })}</p>}
      {(trouble === "blocked" || trouble === "relays") && "server" in document.documentElement.dataset && (
        <p>
          {t("line.orServer")} <ServerLink />
        </p>
      )}
      {trouble && isGuest && !isArriving && (
        <Row>
          <Button label={t("home")} look="small" onClick={goHome} />
        </Row>
      )}
    </div>
  );
}

function hostNameOf(code: string) {
  return tidyName(hostNameIn(route.value.path)) || invitationTo(code).hostName || t("line.friend");
}
