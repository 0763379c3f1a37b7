// What the pocket tells a player about itself: that it is loading, what it can't do, and what has gone wrong.

import { useSignal } from "@preact/signals";
import { App } from "../app";
import { host } from "../host/host";
import { engine, restart } from "../host/pocket";
import { Timer } from "../platform/lifetime";
import { HomeNotes } from "../screens/home/home";
import { TableEdition } from "../screens/table/edition";
import { awaitedTable } from "../setup/tables";
import { t } from "../text/text";
import { Button, IconButton, Notice, route, useLifetime } from "../ui";
import { saveFile } from "../ui/download";
import { Laying } from "../ui/laying";
import { isInvited, meetFriends, visiting } from "./friends";
import { GuestsLinks, POCKET_TABLE, ServerLink } from "./inviting";
import { KeepingAdvice } from "./keeping";
import { OfflineNote } from "./offline-note";
import { areSettingsUnsaved } from "./stored-settings";
import type { Remedy, Trouble } from "./worker/messages";
import "./notices.css";

const NOTICEABLE_MS = 100;

/** The likeliest way on comes first. */
const WAYS_ON: Record<Trouble, (Remedy | "retry")[]> = {
  tooOld: [],
  download: ["retry"],
  altered: ["retry"],
  elsewhere: ["takeOver"],
  damaged: ["startAfresh", "playUnsaved", "retry"],
  newer: ["retry", "playUnsaved"],
  crashed: ["retry"],
};

export function PocketPage() {
  useLifetime(meetFriends);
  const [awaited, isAwaitingTable] = [awaitedTable.value, useSignal(false)];
  useLifetime(
    (lifetime) => {
      isAwaitingTable.value = false;
      if (awaited && !engine.isReady.value)
        new Timer(lifetime).start(NOTICEABLE_MS, () => (isAwaitingTable.value = true));
    },
    [awaited],
  );
  // A guest plays on, whatever has become of the engine. Their games wait for it.
  if (engine.stopped.value && !visiting.value) return <Stopped {...engine.stopped.value} />;
  return (
    <HomeNotes.Provider value={Notes}>
      {!route.value.path.startsWith("/t/") && <GuestsLinks />}
      {(!engine.isSaving.value || areSettingsUnsaved.value) && (
        <aside class="pocket-unsaved">
          <p role="alert">{t("pocket.unsaved")}</p>
        </aside>
      )}
      <TableEdition.Provider value={POCKET_TABLE}>
        {isAwaitingTable.value ? <AwaitingTable /> : <App />}
      </TableEdition.Provider>
      {!engine.isReady.value && !isInvited.value && <Loading />}
    </HomeNotes.Provider>
  );
}

function Stopped({ trouble, file }: { trouble: Trouble; file?: Blob }) {
  return (
    <Notice title={t(`pocket.${trouble}.title`)}>
      <p role="alert">{t(`pocket.${trouble}.about`)}</p>
      {WAYS_ON[trouble].map((way, index) => (
        <Button
          key={way}
          label={t(`pocket.way.${way}`)}
          look={index ? "" : "primary"}
          onClick={() => restart(way === "retry" ? undefined : way)}
        />
      ))}
      {file && <Button label={t("pocket.saveDamaged")} onClick={() => saveFile(file, "spit-damaged.db")} />}
      {trouble === "tooOld" && <ServerLink />}
    </Notice>
  );
}

function Loading() {
  const share = engine.share.value;
  return (
    <aside class="pocket-loading" aria-label={t("pocket.starting")}>
      {/* Nobody knows how far a start has got, and a bar with no value says so. */}
      {share < 1 ? (
        <label key="download">
          {t("pocket.downloading", { percent: Math.round(share * 100) })}
          <progress value={share} />
        </label>
      ) : (
        <label>
          {t("pocket.starting")}
          <progress />
        </label>
      )}
    </aside>
  );
}

function Notes(whose: { player: string; games?: number }) {
  return (
    <div class="pocket-notes">
      <KeepingAdvice {...whose} />
      <p>
        <OfflineNote />
        {!host.canInvite && `${t("pocket.needsServer")} `}
        <ServerLink />
      </p>
    </div>
  );
}

/** Play may be pressed long before the engine can make a table. */
function AwaitingTable() {
  return (
    <main class="pocket-awaiting">
      <IconButton
        icon="close"
        look="give-up"
        label={t("cancel")}
        onClick={() => (awaitedTable.value = null)}
      />
      <Laying />
    </main>
  );
}
