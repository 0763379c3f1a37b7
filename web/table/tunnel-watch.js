/** @import { TableModel } from "../model/table-model.js" */
import { ask } from "../host/api.js";
import { t } from "../text/text.js";
import { toast } from "../ui/toast.js";

/**
 * Tell the host when the tunnel has died, since in mid-game that looks like a friend who has gone away.
 * @param {TableModel} model
 * @param {AbortSignal} signal
 */
export function watchTunnel(model, signal) {
  let link = model.table.url;
  model.subscribe(async () => {
    if (link === model.table.url) return;
    const wasFarAway = link.startsWith("https:");
    link = model.table.url;
    const ways = wasFarAway && (await ask("/api/ways").catch(() => null));
    if (ways && ways.switches?.tunnel === "failed" && !signal.aborted) toast(t("ways.lost"));
  }, signal);
}
