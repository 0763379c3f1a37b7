// The host's tallies, added up by person and by pair.

import type { Tally, Total } from "../wire/types";

/** Most wins first, and of equals, whoever needed fewer games. */
export function byPerson(totals: Total[]) {
  return [...new Set(totals.map(({ member }) => member))]
    .map((id) => {
      const own = totals.filter(({ member }) => member === id);
      return {
        id,
        wins: total(own, "wins"),
        games: total(own, "games"),
        handicapped: total(own, "with_handicap"),
      };
    })
    .sort((a, b) => b.wins - a.wins || a.games - b.games);
}

/** One member's score against each of those whom they have played. */
export function byOpponent(tallies: Tally[], id: string) {
  const own = tallies.filter(({ winner, loser }) => winner === id || loser === id);
  const opponents = new Set(own.map(({ winner, loser }) => (winner === id ? loser : winner)));
  return [...opponents].map((opponent) => {
    const met = own.filter(({ winner, loser }) => winner === opponent || loser === opponent);
    const [wins, losses] = [winsOf(met, id), winsOf(met, opponent)];
    return { opponent, wins, losses, handicapped: total(met, "with_handicap") };
  });
}

function winsOf(tallies: Tally[], id: string) {
  const won = tallies.filter(({ winner }) => winner === id);
  return total(won, "wins");
}

function total<Field extends string>(entries: Record<Field, number>[], field: Field) {
  return entries.reduce((sum, entry) => sum + entry[field], 0);
}
