// When the pocket listens for friends, and what it does differently while it is a friend's guest.

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../host/api";
import { engine, startEngine, suspendEngine } from "../host/pocket";
import { CUT_INVITATION, INVITATION_PATH } from "../model/invitation";
import { guestsTables, hostTrouble } from "../peers/news";
import { canMeet } from "../peers/site";
import { after, watch } from "../platform/lifetime";
import { stayAwake } from "../platform/wake-lock";
import type { AtTable } from "../screens/table/at-table";
import { whoWouldPlay } from "../settings/players";
import { remember, settings } from "../settings/settings";
import { unfinishedGamesOf } from "../settings/visits";
import { t } from "../text/text";
import { go, isDialogOpen, route, toast } from "../ui";
import type { KeptTables } from "../wire/types";

const HOUR_MS = 3_600_000;
/** Without a kept table, the pocket listens for this long after it last had reason to. */
const LISTENS_MS = 10 * 24 * HOUR_MS;
/** The confetti falls for this long, and a guest who has just come has their latency measured. */
const RESULT_SETTLES_MS = 2000;

/** The invitation of the friend's table that is on the screen. */
export const visiting = computed(() => !route.value.failure && INVITATION_PATH.exec(route.value.path)?.[1]);
/** Whether the address is an invitation, even one that has led nowhere. */
export const isInvited = computed(
  () => route.value.path === CUT_INVITATION || INVITATION_PATH.test(route.value.path),
);
/** How play stands at the table on the screen. */
export const play = signal<"none" | "running" | "waiting" | "finished">("none");
export const hasGuests = computed(() => guestsTables.value.length > 0);
/** The tables at which guests are, and their host is not. */
export const guestsElsewhere = computed(() =>
  [...new Set(guestsTables.value)].filter((id) => route.value.path !== `/t/${id}`),
);
/** How many places on the screen would show `hostTrouble`. */
export const troubleShown = signal(0);

const isListening = signal(false);

export function listenForFriends() {
  isListening.value = true;
  if (Math.abs(Date.now() - settings.invitedAt) > HOUR_MS) remember({ invitedAt: Date.now() });
}

export function attend({ model }: AtTable, lifetime: AbortSignal) {
  if (!visiting.peek() && model.table.opponent === "friend") listenForFriends();
  watch(() => {
    const { phase, players } = model.table;
    const isRunning = phase === "playing" || Boolean(model.state.countdown_ms);
    const isShort = model.missing >= 0 || players.includes(null);
    play.value = phase === "finished" ? "finished" : isRunning && !isShort ? "running" : "waiting";
  }, lifetime);
  lifetime.addEventListener("abort", () => (play.value = "none"));
}

/** Call it once the stored settings are in, and the first screen is chosen. */
export function meetFriends(lifetime: AbortSignal) {
  // The engine's download and start would take the line and the processor from a guest's game.
  const isResting = signal(false);
  watch(() => {
    isResting.value = false;
    return play.value === "finished" && after(RESULT_SETTLES_MS, () => (isResting.value = true));
  }, lifetime);
  const needsQuiet = computed(() => isInvited.value && !isResting.value);
  watch(() => untracked(needsQuiet.value ? suspendEngine : startEngine), lifetime);
  if (!canMeet) return;
  watch(() => visiting.value && untracked(() => goToOwnTable(`${visiting.value}`)), lifetime);
  watch(() => engine.isReady.value && untracked(listenIfExpected), lifetime);
  document.addEventListener("visibilitychange", listenIfExpected, { signal: lifetime });
  // Stored settings that come late may bring another key.
  const answeringKey = computed(
    () => isListening.value && engine.isReady.value && !engine.stopped.value && (settings.hostKey || true),
  );
  during(answeringKey, async (lifetime) => {
    const meeting = await import("../peers/answering").catch(() => null);
    if (meeting && !lifetime.aborted) new meeting.Answering(lifetime);
  });
  // If this device slept, its guests' game would stand still.
  during(hasGuests, stayAwake);
  watch(() => guestsTables.value.forEach((id) => void untracked(() => goBackTo(id))), lifetime);
  const isCalledAway = computed(
    () => play.value !== "none" && play.value !== "running" && guestsElsewhere.value.length > 0,
  );
  watch(
    () => isCalledAway.value && troubleShown.peek() === 0 && untracked(() => toast(t("line.guestCame"))),
    lifetime,
  );
  const mayInterrupt = computed(() => play.value !== "running" && troubleShown.value === 0);
  watch(() => {
    const trouble = hostTrouble.value;
    const isGuests = trouble === "blocked" || trouble === "version";
    if (isGuests && mayInterrupt.peek()) untracked(() => toast(t(`line.host.${trouble}`)));
  }, lifetime);
}

function during(condition: { value: unknown }, start: (lifetime: AbortSignal) => unknown) {
  effect(() => {
    if (!condition.value) return;
    const end = new AbortController();
    untracked(() => start(end.signal));
    return () => end.abort();
  });
}

async function listenIfExpected() {
  if (!settings.hostKey || !engine.isReady.value) return;
  const isRecent = () => Date.now() - settings.invitedAt < LISTENS_MS;
  const keptTablesOf = (key: string) => ask<KeptTables>("/api/me/tables", { key }).catch(() => null);
  const kept = isRecent() ? [] : await Promise.all(Object.keys(settings.players).map(keptTablesOf));
  const isInUse = hasGuests.value || (isListening.value && play.value !== "none");
  isListening.value = isRecent() || isInUse || kept.some((one) => one?.tables.length);
}

/** A host may well come back by tapping the link that they sent. */
async function goToOwnTable(code: string) {
  const meeting = settings.hostKey ? await import("../peers/dialling").catch(() => null) : null;
  const id = meeting?.ownTableOf(code);
  if (id && visiting.value === code) go(`/t/${id}`, { replace: true });
}

/** An app that was killed starts on its first screen, and the friend is waiting. */
function goBackTo(id: string) {
  const hasJustStarted = route.value.count === 1 && route.value.path === "/" && !isDialogOpen.value;
  const { player } = whoWouldPlay("player");
  const wasThere = settings.inviting === id || unfinishedGamesOf(player).some(({ table }) => table === id);
  if (hasJustStarted && wasThere) go(`/t/${id}`, { player });
}
