// What the first screen puts away.

import { host } from "../../host/host";
import { remember, settings } from "../../settings/settings";
import type { Setup } from "../../setup/house-rules";
import { LearnButton, RulesSheet } from "../../setup/rules";
import { HouseRules, summaryOf } from "../../setup/rules-form";
import { showSettings } from "../../setup/settings";
import { WayPicture } from "../../setup/way-picture";
import { t } from "../../text/text";
import { Button, closeDialog, Link, openDialog, Sheet } from "../../ui";
import { OPTION_VALUES } from "../../wire/constants";
import { CodeButton } from "./code";
import "./menu.css";

/** The computer's level, if it is the opponent; and whether two will play on this device. */
type Facing = { level: number | null; isShared: boolean };

/** What the settings have chosen, as far as this version knows it. */
export function chosenSetup(): Setup {
  const game = OPTION_VALUES.game.find((one) => one === settings.rules.game) ?? "spit";
  return { rules: { ...settings.rules, game }, auto: settings.auto };
}

export function HomeMenu(facing: Facing) {
  const setup = chosenSetup();
  return (
    <Sheet title={t("menu")} look="stack">
      <HouseRulesButton {...facing} />
      <LearnButton {...setup.rules} />
      <Button
        label={t("rules.title")}
        onClick={() => openDialog(<RulesSheet {...setup} isShared={facing.isShared} />)}
      />
      <Link to="/players" look="button">
        {t("profile.title")}
      </Link>
      {host.canInvite && <CodeButton />}
      <Button label={t("settings.title")} onClick={showSettings} />
    </Sheet>
  );
}

export function HouseRulesButton(facing: Facing) {
  const setup = chosenSetup();
  return (
    <Button look="house-rules-button" onClick={() => openDialog(<HouseRulesSheet {...facing} />)}>
      <WayPicture {...setup} />
      <span>
        {t("options.title")}
        <small>{summaryOf(setup, facing.level)}</small>
      </span>
    </Button>
  );
}

function HouseRulesSheet({ level }: Facing) {
  const setup = chosenSetup();
  return (
    <Sheet title={t("options.title")} look="stack">
      <HouseRules {...setup} level={level} onChange={remember} />
      <div class="stack in-reach">
        <Button label={t("options.done")} icon="tick" look="primary" onClick={closeDialog} />
      </div>
    </Sheet>
  );
}
