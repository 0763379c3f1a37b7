// The first screen: one press starts a game.

/** @import { Screen } from "../ui/router.js" */
/** @import { NewTable } from "../wire/types.js" */
import { cardPicture } from "../board/faces.js";
import { askForCode } from "../dialogs/code.js";
import { ladderButton } from "../dialogs/ladder.js";
import { showRules } from "../dialogs/rules.js";
import { languageSwitch, showSettings } from "../dialogs/settings.js";
import { host } from "../host/host.js";
import { rungOf } from "../model/ladder.js";
import { whoPlays, whoWouldPlay } from "../settings/players.js";
import { onSettings, remember, settings } from "../settings/settings.js";
import { rulesForm, rulesToSend } from "../setup/house-rules.js";
import { drawKeptTables } from "../setup/kept-tables.js";
import { shownName } from "../setup/naming.js";
import { followLevels } from "../setup/next-level.js";
import { drawPlayerSwitch, ROLES, showPlayerChoice } from "../setup/player-choice.js";
import { stopSeeking } from "../setup/quick-match.js";
import { openTable } from "../setup/tables.js";
import { todayLink } from "../setup/today.js";
import { forgetClearedTables, unfinishedButton } from "../setup/unfinished.js";
import { t } from "../text/text.js";
import { button, fill, h, row } from "../ui/dom.js";
import { choiceRow } from "../ui/fields.js";
import { go, link, show } from "../ui/router.js";
import { OPTION_VALUES } from "../wire/constants.js";

const GAMES = OPTION_VALUES.game;
const OPPONENTS = [
  "computer",
  ...(host.isServer ? ["friend"] : []),
  "here",
  ...(host.hasQuickMatch ? ["stranger"] : []),
];

/** @type {Screen} */
export function homeScreen(root, signal) {
  root.className = "home";
  stopSeeking();
  // Follow other tabs, or Play would start what one of them has chosen and not what this one shows.
  document.addEventListener("changedelsewhere", show, { signal });
  if (!GAMES.includes(settings.rules.game)) remember({ rules: { ...settings.rules, game: "spit" } });
  if (!OPPONENTS.includes(settings.opponent)) remember({ opponent: "computer" });
  if (settings.level !== rungOf(settings.level)) remember({ level: rungOf(settings.level) });
  const about = h("div", { class: "about-opponent" });
  const ladder = ladderButton();
  const showOpponent = () => fill(about, settings.opponent === "computer" ? ladder.element : aboutPeople());
  showOpponent();

  const { levelAt, beatenAt } = followLevels(showLevel, signal);
  function showLevel() {
    const { game } = settings.rules;
    ladder.show(levelAt(game) ?? settings.level, beatenAt(game));
    describe();
  }
  const { games, houseRules, describe, isComplete } = rulesForm(
    { rules: settings.rules, auto: settings.auto },
    remember,
    levelAt,
  );
  showLevel();
  const opponents = choiceRow(
    t("home.opponent"),
    OPPONENTS.map((opponent) => [opponent, t(`opponent.${opponent}`)]),
    settings.opponent,
    (opponent) => {
      remember({ opponent });
      showOpponent();
    },
  );
  // A quick match goes by the standard rules, whatever the form holds.
  const mayStart = () => settings.opponent === "stranger" || isComplete();
  const play = button(t("home.play"), () => mayStart() && once(play, start), "primary big");
  const learn = button(
    t("home.learn"),
    () => once(learn, () => openTable({ tutorial: true, rules: { game: settings.rules.game } })),
    "on-felt",
  );

  const players = h("div");
  const unfinished = row();
  function showPlayer() {
    drawPlayerSwitch(players);
    fill(unfinished, unfinishedButton(settings.player));
    if (settings.opponent === "here") showOpponent();
  }
  showPlayer();
  onSettings((changed) => {
    // The drawing waits until a change of several settings is complete.
    if (changed.players || changed.player || changed.secondPlayer || changed.visits)
      queueMicrotask(showPlayer);
  }, signal);
  forgetClearedTables(settings.player);
  const keptTables = h("div", { class: "kept-tables" });
  drawKeptTables(keptTables);
  onSettings((changed) => changed.player && drawKeptTables(keptTables), signal);

  root.append(
    h(
      "div",
      { class: "masthead" },
      h("div", { class: "fan" }, ...["6C", "7H", "8S"].map(cardPicture)),
      h("div", {}, h("h1", {}, t("game.spit")), h("p", {}, t("home.tagline"))),
    ),
    players,
    keptTables,
    h("div", { class: "paper" }, games, opponents, about, play, houseRules),
    unfinished,
    row(todayLink(signal), learn, host.isServer && button(t("code.have"), askForCode, "on-felt")),
    row(
      link("/players", "button link", t("profile.title")),
      button(t("rules.title"), () => showRules(settings, settings.opponent === "here"), "link"),
      button(t("settings.title"), showSettings, "link"),
      languageSwitch(),
    ),
  );
}

/**
 * Keeps a double tap from making two tables.
 * @param {HTMLButtonElement} pressed
 * @param {() => Promise<unknown>} action
 */
async function once(pressed, action) {
  pressed.disabled = true;
  await action();
  pressed.disabled = false;
}

async function start() {
  const { matchMe, level, auto } = settings;
  if (settings.opponent === "stranger") return go("/queue");
  const opponent = /** @type {NewTable["opponent"]} */ (settings.opponent);
  const rules = rulesToSend(settings.rules);
  return openTable({ opponent, rules, auto, level: opponent === "computer" && !matchMe ? level : undefined });
}

function aboutPeople() {
  const about = h("p", {}, t(`opponent.${settings.opponent}.about`));
  return settings.opponent === "here" ? h("div", { class: "pair" }, pairChoice(), about) : about;
}

/** Who the two on this device will be. */
function pairChoice() {
  const names = [whoPlays(), whoWouldPlay("secondPlayer")].map(
    ({ player, name }) => shownName(player) ?? name,
  );
  const change = () =>
    showPlayerChoice(
      ROLES.map((role) => whoPlays(role).player),
      () => {},
    );
  const both = h("b", {}, t("players.pair", { first: names[0], second: names[1] }));
  return h("div", {}, both, button(t("players.change"), change, "small"));
}
