// Help belongs to a player: the browser remembers who wants it, and the table's word switches it on.

import { computed } from "@preact/signals";
import { isJunior } from "../../model/cards";
import { watch } from "../../platform/lifetime";
import { remember, settings } from "../../settings/settings";
import { t } from "../../text/text";
import { Toggle } from "../../ui";
import type { AtTable, Props } from "./at-table";

/** By seat: the last wish that was sent, which the table may not have answered yet. */
const told: boolean[] = [];

/** A player chooses for Junior apart, so that a child who plays as a parent leaves the parent's games alone. */
function choiceAt({ model, keyOf }: AtTable, seat: number) {
  return `${isJunior(model.view.rules) ? "junior " : ""}${keyOf(model.table.players[seat]?.member)}`;
}

function wantsHelp(at: AtTable, seat: number) {
  return Boolean(settings.help[choiceAt(at, seat)] ?? isJunior(at.model.view.rules));
}

/** The table's value alone prompts no message, or two devices of one member would overrule each other for ever. */
export function tellHelp(at: AtTable, lifetime: AbortSignal) {
  const { model } = at;
  for (const seat of model.offers("handicap") ? model.seats : []) {
    const wish = computed(() => wantsHelp(at, seat));
    const granted = computed(() => model.hasHelp(seat));
    const occasion = computed(
      () => model.connection === "online" && `${model.table.players[seat]?.member} ${model.table.game}`,
    );
    watch(() => {
      const on = wish.value;
      if (!occasion.value || (on === granted.peek() && told[seat] !== !on)) return;
      told[seat] = on;
      at.send({ type: "help", seat, on });
    }, lifetime);
  }
}

export function HelpSwitches({ at }: Props) {
  const { seats, names } = at.model;
  return seats.map((seat) => (
    <Toggle
      key={seat}
      label={t("help.for", { name: names[seat] })}
      help={seat === seats[0] ? t("help.about") : ""}
      value={wantsHelp(at, seat)}
      onChange={(on) => remember({ help: { ...settings.help, [choiceAt(at, seat)]: on } })}
    />
  ));
}
