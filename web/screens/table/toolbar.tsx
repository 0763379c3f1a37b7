import { type ReadonlySignal, useComputed } from "@preact/signals";
import { isGathering } from "../../model/company";
import { remember, settings } from "../../settings/settings";
import { search } from "../../setup/quick-match";
import { RulesSheet } from "../../setup/rules";
import { dotted, t } from "../../text/text";
import { IconButton, isDialogOpen, openDialog, useLifetime } from "../../ui";
import type { View } from "../../wire/types";
import type { Props } from "./at-table";
import { PeopleButton } from "./family/people";
import { ReactionFeed } from "./family/reactions";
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
      t(table.daily ? "daily.title" : `game.${rules.game}`),
      table.tutorial ? t("tutorial.title") : stage,
      !isGathering(table) && table.spectators && t("status.watching", { count: table.spectators }),
      search.value && t("queue.title"),
    );
  });
  const mayPause = useComputed(() => canPause(model)).value;
  const showMenu = () => openDialog(<Menu at={at} />);
  const showRules = () =>
    openDialog(
      <RulesSheet rules={model.view.rules} auto={model.table.auto} isShared={model.seats.length === 2} />,
    );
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
      <p class="status">{status}</p>
      {isGathering(model.table) && <ReactionFeed at={at} />}
      <PeopleButton at={at} />
      <IconButton
        icon="pause"
        label={t("pause")}
        hidden={!mayPause}
        onClick={() => at.send({ type: "pause" })}
      />
      <IconButton icon="rules" label={t("rules.title")} onClick={showRules} />
      <IconButton
        icon={settings.sound ? "sound" : "muted"}
        label={t("setting.sound")}
        aria-pressed={settings.sound}
        onClick={() => remember({ sound: !settings.sound })}
      />
    </div>
  );
}
