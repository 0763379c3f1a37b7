// The first screen: one press starts a game.

import { createContext, type FunctionComponent } from "preact";
import { useContext } from "preact/hooks";
import { ask } from "../../host/api";
import { host } from "../../host/host";
import { isJunior } from "../../model/cards";
import { isUnnamed } from "../../settings/faces";
import { shownName, whoPlays, whoWouldPlay } from "../../settings/players";
import { remember, settings } from "../../settings/settings";
import { answerName, NameField } from "../../setup/greeting";
import { changedRules, rulesToSend } from "../../setup/house-rules";
import { levelToAskFor, levelToMeet, ratingFor } from "../../setup/opponent";
import { PlayerSwitch, ROLES, showPlayerChoice, useChosenPlayer } from "../../setup/player-choice";
import { stopSeeking } from "../../setup/quick-match";
import { GameChoice, SERIES_WINS } from "../../setup/rules-form";
import { openTable } from "../../setup/tables";
import { t } from "../../text/text";
import {
  Button,
  Cards,
  Choices,
  go,
  Icon,
  openDialog,
  Row,
  useAnswer,
  useLifetime,
  WaitingButton,
} from "../../ui";
import type { Profile } from "../../wire/types";
import { CodeButton } from "./code";
import { LadderButton } from "./ladder";
import { chosenSetup, HomeMenu, HouseRulesButton } from "./menu";
import { KeptTableLinks, TodayLink, Unfinished } from "./ways-back";
import "../../ui/notice.css";
import "./home.css";

/** What an edition has to say on the first screen. */
export const HomeNotes = createContext<FunctionComponent<{ player: string; games?: number }>>(() => null);

/** The opponents that this host has, and the one of them that is chosen. */
function opponentChoice() {
  const offered = { computer: true, friend: host.canInvite, here: true, stranger: host.canPairStrangers };
  const opponents = (Object.keys(offered) as (keyof typeof offered)[]).filter((one) => offered[one]);
  return { opponents, opponent: opponents.find((one) => one === settings.opponent) ?? "computer" };
}

export function Home() {
  const player = useChosenPlayer();
  const { opponents, opponent } = opponentChoice();
  const setup = chosenSetup();
  const { rules } = setup;
  const profile = useAnswer(() => ask<Profile>("/api/me", { key: player }), [player]).answer;
  const Notes = useContext(HomeNotes);
  const level = levelToMeet(rules, ratingFor(rules, profile));
  const offersSeries = opponent === "friend" || opponent === "here";
  const facing = {
    level: opponent === "computer" ? level : null,
    isShared: opponent === "here",
    offersSeries,
  };
  const first_to = offersSeries && settings.series ? SERIES_WINS : undefined;
  useLifetime(stopSeeking);

  function play() {
    // A quick match goes by the standard rules, whatever the form holds.
    if (opponent === "stranger") {
      remember({ rules });
      return go("/queue");
    }
    if (opponent === "friend" && !answerName(player)) return;
    const fixed = opponent === "computer" ? levelToAskFor(rules) : undefined;
    return openTable({ ...setup, opponent, rules: rulesToSend(rules), level: fixed, first_to });
  }
  return (
    <main class="home">
      <div class="masthead">
        <div class="fan">
          <Cards cards="6C 7H 8S" junior={isJunior(rules)} />
        </div>
        <div>
          <h1>{t("game.spit")}</h1>
          <p>{t("home.tagline")}</p>
        </div>
      </div>
      <PlayerSwitch player={player} />
      <KeptTableLinks player={player} />
      <div class="paper">
        <GameChoice {...setup} onChange={remember} />
        <Choices
          label={t("home.opponent")}
          choices={opponents.map((one) => [
            one,
            <>
              <Icon name={one === "here" ? "people" : one} />
              {t(`opponent.${one}`)}
            </>,
          ])}
          value={opponent}
          onChange={(opponent) => remember({ opponent })}
        />
        <div class="about-opponent">
          {opponent === "computer" ? (
            <LadderButton rules={rules} level={level} beaten={profile?.[rules.game].beaten ?? []} />
          ) : opponent === "here" ? (
            <Pair />
          ) : opponent === "friend" && isUnnamed(player) ? (
            <NameField player={player} />
          ) : (
            <p>{t(`opponent.${opponent}.about`)}</p>
          )}
        </div>
        <WaitingButton
          label={t("home.play")}
          icon="play"
          look="primary big"
          data-action="play"
          onClick={play}
        />
        {opponent !== "stranger" && (first_to || changedRules(setup).length > 0) && (
          <HouseRulesButton {...facing} />
        )}
      </div>
      <Unfinished player={player} />
      <Row>
        {opponent === "friend" && <CodeButton look="on-felt" />}
        <TodayLink player={player} />
        <Button
          look="on-felt with-face"
          aria-haspopup="dialog"
          onClick={() => openDialog(<HomeMenu {...facing} />)}
        >
          <Icon name="menu" />
          {t("menu")}
        </Button>
      </Row>
      <Notes player={player} games={profile && profile.spit.games + profile.speed.games} />
    </main>
  );
}

/** Who the two on this device will be. */
function Pair() {
  const [first, second] = ROLES.map(whoWouldPlay).map(({ player, name }) => shownName(player) || name);
  return (
    <div class="pair">
      <div>
        <b>{t("players.pair", { firstName: first, secondName: second })}</b>
        <Button
          label={t("players.change")}
          look="small"
          onClick={() => showPlayerChoice(ROLES.map((role) => whoPlays(role).player))}
        />
      </div>
      <p>{t("opponent.here.about")}</p>
    </div>
  );
}
