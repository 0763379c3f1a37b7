// The tables that this browser's players have been at: their tokens, and their unfinished games.

import type { Visit } from "./settings";
import { remember, settings } from "./settings";

// An unfinished game is remembered on top of these, however old it is.
const VISITS_REMEMBERED = 80;

/** Oldest first, without any that is damaged. */
function allVisits() {
  return Object.entries(settings.visits)
    .filter(([name, visit]) => /^[\w-]+ [\w-]+$/.test(name) && typeof visit?.token === "string")
    .map(([name, visit]) => ({ table: name.split(" ")[0], player: name.split(" ")[1], visit }));
}

/** @returns By the players' keys. */
export function visitsTo(table: string): Record<string, Visit> {
  const here = allVisits().filter((entry) => entry.table === table);
  return Object.fromEntries(here.map(({ player, visit }) => [player, visit]));
}

/** @param visits All of them, by the players' keys. */
export function rememberVisits(table: string, visits: Record<string, Visit>) {
  if (JSON.stringify(visits) === JSON.stringify(visitsTo(table))) return;
  const others = allVisits().filter((entry) => entry.table !== table && entry.player in settings.players);
  const kept = others.filter(
    ({ visit }, index) => visit.unfinished || index >= others.length - VISITS_REMEMBERED,
  );
  const entries = [...kept, ...Object.entries(visits).map(([player, visit]) => ({ table, player, visit }))];
  remember({
    visits: Object.fromEntries(entries.map((entry) => [`${entry.table} ${entry.player}`, entry.visit])),
  });
}

/** Newest first. */
export function tablesVisitedBy(player: string) {
  return allVisits()
    .flatMap((entry) => (entry.player === player ? entry.table : []))
    .reverse();
}

/** Newest first. */
export function unfinishedGamesOf(player: string) {
  return allVisits()
    .flatMap((entry) =>
      entry.player === player && entry.visit.unfinished
        ? { ...entry.visit.unfinished, table: entry.table }
        : [],
    )
    .reverse();
}
