import { type ReadonlySignal, useComputed } from "@preact/signals";
import { isGathering } from "../../model/company";
import { remember, settings } from "../../settings/settings";
import { describeExtras, wayName } from "../../setup/house-rules";
import { search } from "../../setup/quick-match";
import { dealTitle } from "../../setup/today";
import { dotted, t } from "../../text/text";
import { IconButton, isDialogOpen, openDialog, useLifetime } from "../../ui";
import type { View } from "../../wire/types";
import type { Props } from "./at-table";
import { PeopleButton } from "./family/people";
import { ReactionFeed, Reactions } from "./family/reactions";
import { Menu } from "./menu";
import { canPause } from "./pausing";
import "./toolbar.css";

export function Toolbar({ at, view }: Props & { view: ReadonlySignal<View> }) {
  const { model } = at;
  const status = useComputed(() => {
    const { table } = model;
    const { rules, round } = view.value;
    const stage =
      rules.game === "spit"
        ? t("status.round", { round })
        : rules.target && t("changed.target", { count: rules.target });
    return dotted(
      table.daily ? dealTitle(table.daily) : t(`game.${rules.game}`),
      wayName(rules),
      table.tutorial ? t("tutorial.title") : stage,
      !isGathering(table) && table.spectators && t("status.watching", { count: table.spectators }),
      search.value && t("queue.title"),
    );
  });
  // The status has the target already.
  const extras = useComputed(() =>
    describeExtras({ rules: { ...view.value.rules, target: 0 }, auto: model.table.auto })
      .map((words) => ` · ${words}`)
      .join(""),
  );
  const mayPause = useComputed(() => canPause(model)).value;
  const showMenu = () => openDialog(<Menu at={at} />);
  useLifetime((lifetime) => {
    function onKey(event: KeyboardEvent) {
      if (event.code !== "Escape" || event.repeat || isDialogOpen.value) return;
      // Escape's default is to close a dialog, which would be the menu that it has just opened.
      event.preventDefault();
      showMenu();
    }
    addEventListener("keydown", onKey, { signal: lifetime });
  });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: this only keeps a mouse from taking the focus off the cards.
    <div class="toolbar" onMouseDown={(event) => event.preventDefault()}>
      <IconButton icon="menu" label={t("menu")} onClick={showMenu} />
      <p class="status">
        {status}
        <span class="extras">{extras}</span>
      </p>
      {model.offers("turns") && <ReactionFeed at={at} />}
      <PeopleButton at={at} />
      <Reactions at={at} />
      <IconButton
        icon="pause"
        label={t("pause")}
        hidden={!mayPause}
        onClick={() => at.send({ type: "pause" })}
      />
      <IconButton
        icon={settings.sound ? "sound" : "muted"}
        label={t("setting.sound")}
        aria-pressed={settings.sound}
        onClick={() => remember({ sound: !settings.sound })}
      />
    </div>
  );
}
