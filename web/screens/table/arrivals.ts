// News of a table that reaches someone who is looking elsewhere.

import { ask } from "../../host/api";
import { hasSeat, isGathering, isUpNext } from "../../model/company";
import type { TableModel } from "../../model/table-model";
import { Timer } from "../../platform/lifetime";
import { playSound } from "../../platform/sound";
import { dotted, plain, t } from "../../text/text";
import { isDialogOpen, toast } from "../../ui";
import type { Ways } from "../../wire/types";

const TITLE = document.title;
const TITLE_SEEN_MS = 5000;
const LOOK_AGAIN_MS = 2000;
const TUNNEL_NEWS: Record<string, string> = {
  reconnecting: "ways.reconnecting",
  idle: "ways.idle",
  failed: "ways.lost",
};

/**
 * When someone comes, play a sound and say so in the tab's title: whoever sent the link is probably
 * looking at something else. During a game neither happens, since both would distract.
 */
export function announceArrivals(model: TableModel, lifetime: AbortSignal) {
  const others = () =>
    model.table.members.filter(({ id, present }) => present && !model.table.yours.includes(id));
  let present = others();
  const timer = new Timer(lifetime);
  const restore = () => {
    document.title = TITLE;
  };
  const restoreOnceSeen = () => (document.hidden ? timer.stop() : timer.start(TITLE_SEEN_MS, restore));

  model.subscribe(({ type }) => {
    if (type !== "table") return;
    const arrival = others().find(({ id }) => !present.some((known) => known.id === id));
    present = others();
    if (!arrival || model.table.phase === "playing") return;
    playSound("arrival");
    document.title = dotted(plain(t("invite.arrived", { name: model.nameOf(arrival.id) ?? "" })), TITLE);
    restoreOnceSeen();
  }, lifetime);
  document.addEventListener("visibilitychange", restoreOnceSeen, { signal: lifetime });
  lifetime.addEventListener("abort", restore);
}

/** This device's members who were waiting at the last look. It outlasts a change of seats. */
let waiting: string[] = [];

/** Call, with a sound, each of this device's members whose turn has come. */
export function announceTurns(model: TableModel, lifetime: AbortSignal) {
  function look() {
    const { table } = model;
    if (!isGathering(table)) return;
    const playing = table.yours.filter((id) => hasSeat(table, id) || isUpNext(table, id));
    const called = playing.find((id) => waiting.includes(id));
    waiting = table.yours.filter((id) => !playing.includes(id));
    if (!called) return;
    playSound("yourTurn");
    if (isDialogOpen.value) toast(t("turns.called", { name: model.nameOf(called) ?? "" }));
  }
  model.subscribe(({ type }) => type === "table" && look(), lifetime);
  look();
}

/** Tell the host when the tunnel is down, since in mid-game that looks like a friend who has gone away. */
export function watchTunnel(model: TableModel, lifetime: AbortSignal) {
  const timer = new Timer(lifetime);
  let link = model.table.url;
  async function look(told?: string) {
    const state = (await ask<Ways>("/api/ways").catch(() => null))?.switches?.tunnel ?? "on";
    const news = TUNNEL_NEWS[state];
    if (news && state !== told && !lifetime.aborted) toast(t(news));
    // Giving up changes no link, so only another look shows it.
    if (state === "reconnecting") timer.start(LOOK_AGAIN_MS, () => look(state));
  }
  model.subscribe(() => {
    if (link !== model.table.url && link.startsWith("https:")) look();
    link = model.table.url;
  }, lifetime);
}
