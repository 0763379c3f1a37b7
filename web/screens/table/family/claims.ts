// Playing as a member who is away.

import { batch } from "@preact/signals";
import { ask } from "../../../host/api";
import { faceOf, hasChosenFace, saveFace } from "../../../settings/faces";
import { forgetPlayer, isOwnPlayer, savePlayer } from "../../../settings/players";
import { remember, settings } from "../../../settings/settings";
import { rememberVisits, visitsTo } from "../../../settings/visits";
import { likeness } from "../../../text/distinct";
import { t } from "../../../text/text";
import { toast } from "../../../ui";
import type { Approved, History } from "../../../wire/types";
import type { AtTable } from "../at-table";

/**
 * The member that this device came as, if it has only the one and they have not played here. The owner is no
 * newcomer: as another member, their device would no longer own the table.
 */
export function newcomer({ model: { table }, keyOf }: AtTable) {
  const member = table.members.find(({ id }) => id === table.yours[0]);
  const key = keyOf(member?.id);
  const isNew = member?.games === 0 && member.id !== table.owner;
  return isNew && key && table.yours.length === 1 ? { id: member.id, key } : null;
}

/** Seat one of this browser's players at the table too. */
export function bring(at: AtTable, player: string) {
  at.send({ type: "bring", player, name: settings.players[player], face: faceOf(player) });
}

/**
 * Be that member in place of the newcomer that this device came as, or `beside` those whom it has. A player
 * whose key this browser holds needs nobody's approval.
 */
export function claim(at: AtTable, member: string, beside = false) {
  const [player] = Object.entries(visitsTo(at.id)).find(([, visit]) => visit.member === member) ?? [];
  if (!isOwnPlayer(player)) return at.send({ type: "ask", member, beside });
  bring(at, player);
  const own = newcomer(at);
  if (beside || !own) return;
  at.send({ type: "remove", member: own.id });
  remember({ player });
}

/** Take on the key with which this device now plays as a member. */
export function becomeMember(at: AtTable, { member, player, name, face, beside }: Approved) {
  const before = beside ? null : newcomer(at)?.key;
  const wasMadeUp =
    before && (!hasChosenFace(before) || likeness(settings.players[before]) === likeness(name));
  at.mightBe.clear();
  batch(() => {
    savePlayer(player, name);
    saveFace(player, face || faceOf(player));
    rememberVisits(at.id, { ...visitsTo(at.id), [player]: { token: "", member } });
    if (!beside) remember({ player });
  });
  toast(t("who.welcome", { name }));
  // The player that this browser made up on arrival would only clutter its first screen.
  if (!wasMadeUp) return;
  ask<History>("/api/me/games", { key: before }).then(
    ({ games }) => games.length === 0 && forgetPlayer(before),
    () => {},
  );
}
