// The tables on friends' devices to which this browser has been invited.

import { isInvitation } from "../model/invitation";
import { tidyName } from "./players";
import { type Invitation, remember, settings } from "./settings";
import { visitsTo } from "./visits";

export function invitationTo(code: string): Invitation {
  const { hostName, keptAs, players } = settings.invitations[code] ?? {};
  return {
    hostName: tidyName(`${hostName ?? ""}`),
    keptAs: tidyName(`${keptAs ?? ""}`),
    players: Array.isArray(players) ? players : [],
  };
}

/** Another that is not kept is forgotten with its last visit. */
export function noteInvitation(code: string, changed: Partial<Invitation>) {
  const noted = { ...invitationTo(code), ...changed };
  if (JSON.stringify(noted) === JSON.stringify(settings.invitations[code])) return;
  const others = Object.entries(settings.invitations).filter(
    ([other]) => invitationTo(other).keptAs || Object.keys(visitsTo(other)).length > 0,
  );
  remember({ invitations: { ...Object.fromEntries(others), [code]: noted } });
}

export function keptTablesOfFriends(player: string) {
  return Object.keys(settings.invitations).flatMap((id) => {
    const { keptAs, players } = invitationTo(id);
    return isInvitation(id) && keptAs && players.includes(player) ? { id, name: keptAs } : [];
  });
}
