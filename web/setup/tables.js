/** @import { NewTable } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { whoPlays } from "../settings/players.js";
import { report } from "../ui/errors.js";
import { go } from "../ui/router.js";

/**
 * Make a table and go to it, unless the visitor has gone elsewhere while waiting for it.
 * @param {NewTable} body
 */
export function openTable(body) {
  const from = location.href;
  // The key makes its player the owner, whoever opens the link first.
  return ask("/api/tables", { body, key: whoPlays().player }).then(
    ({ id }) => location.href === from && go(`/t/${id}`),
    report,
  );
}
