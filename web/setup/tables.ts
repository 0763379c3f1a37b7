import { ask } from "../host/api";
import { go, report, shownPlayer } from "../ui";
import type { NewTable, TableLink } from "../wire/types";

/** Make a table for this screen's player and go to it, unless they have gone elsewhere while waiting for it. */
export function openTable(body: NewTable) {
  const [from, player] = [location.href, shownPlayer()];
  // The key makes its player the owner, whoever opens the link first.
  return ask<TableLink>("/api/tables", { body, key: player }).then(
    ({ id }) => location.href === from && go(`/t/${id}`, { player }),
    report,
  );
}
