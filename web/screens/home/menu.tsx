// What the first screen puts away.

import { host } from "../../host/host";
import { remember, settings } from "../../settings/settings";
import { LearnButton, RulesSheet } from "../../setup/rules";
import { HouseRules, SERIES_WINS, SeriesSwitch, summaryOf } from "../../setup/rules-form";
import { showSettings } from "../../setup/settings";
import { WayPicture } from "../../setup/way-picture";
import type { Setup } from "../../setup/ways";
import { dotted, t } from "../../text/text";
import { Button, closeDialog, Link, openDialog, Sheet } from "../../ui";
import { OPTION_VALUES } from "../../wire/constants";
import { CodeButton } from "./code";
import "./menu.css";

/** The computer's level, if it is the opponent; whether two will play on this device; and whether they may play a series. */
type Facing = { level: number | null; isShared: boolean; offersSeries: boolean };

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
        <small>
          {dotted(
            summaryOf(setup, facing.level),
            facing.offersSeries && settings.series && t("turns.series", { count: SERIES_WINS }),
          )}
        </small>
      </span>
    </Button>
  );
}

function HouseRulesSheet({ level, offersSeries }: Facing) {
  const setup = chosenSetup();
  return (
    <Sheet title={t("options.title")} look="stack">
      {offersSeries && <SeriesSwitch value={settings.series} onChange={(series) => remember({ series })} />}
      <HouseRules {...setup} level={level} onChange={remember} />
      <div class="stack in-reach">
        <Button label={t("options.done")} icon="tick" look="primary" onClick={closeDialog} />
      </div>
    </Sheet>
  );
}
