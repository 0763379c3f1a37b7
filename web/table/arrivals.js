/** @import { TableModel } from "../model/table-model.js" */
import { Timer } from "../platform/timer.js";
import { t } from "../text/text.js";
import { playSound } from "../ui/sound.js";

const TITLE = document.title;
const TITLE_SEEN_MS = 5000;

/**
 * When someone comes, play a sound and say so in the tab's title: whoever sent the link is probably
 * looking at something else. During a game neither happens, since both would distract.
 * @param {TableModel} model
 * @param {AbortSignal} signal
 */
export function announceArrivals(model, signal) {
  const others = () =>
    model.table.members.filter(({ id, present }) => present && !model.table.yours.includes(id));
  let present = others();
  const timer = new Timer(signal);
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
    document.title = `${t("invite.arrived", { name: model.nameOf(arrival.id) ?? "" })} · ${TITLE}`;
    restoreOnceSeen();
  }, signal);
  document.addEventListener("visibilitychange", restoreOnceSeen, { signal });
  signal.addEventListener("abort", restore);
}
