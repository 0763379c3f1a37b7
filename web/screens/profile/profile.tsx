// A player's page: level, bests, rivals and history.

import { useSignal } from "@preact/signals";
import { ask } from "../../host/api";
import { host } from "../../host/host";
import { opponentFace, opponentName } from "../../model/ladder";
import { listedName } from "../../model/names";
import { PlayerSwitch, useChosenPlayer } from "../../setup/player-choice";
import { tellApart } from "../../text/distinct";
import { clock, day, number, seconds } from "../../text/figures";
import { t } from "../../text/text";
import { fragment, Link, Name, openDialog, Portrait, setFragment, useAnswer, useLifetime } from "../../ui";
import { type ChartProps, LineChart } from "../../ui/chart";
import { Failure, Figures, Page, Section } from "../../ui/page";
import type { Bests, Profile, Standing } from "../../wire/types";
import { Bringing } from "../files/bringing";
import { askForHistory, PastGames } from "./history";
import { Devices, OwnData } from "./own-data";
import { offerPassedPlayer } from "./passing";
import "./profile.css";

const BESTS: Record<keyof Bests, (value: number) => string> = {
  fastest_win_ms: (ms) => (ms < 60_000 ? seconds(ms) : clock(ms)),
  reaction_ms: seconds,
  plays_per_minute: (value) => number(value, 0),
  longest_run: number,
  level_beaten: opponentName,
};

export function ProfileScreen() {
  const key = useChosenPlayer();
  // A file may have gone to another player than the one who was chosen when its dialog opened.
  const brought = useSignal(0);
  const { answer, error, reload } = useAnswer(
    () => Promise.all([ask<Profile>("/api/me", { key }), askForHistory(key)]),
    [key, brought.value],
  );
  const [profile, history] = answer ?? [];
  const openPlayer = () => openDialog(<Bringing changed={() => brought.value++} />);
  useLifetime((lifetime) => {
    if (fragment() !== "open") return offerPassedPlayer(lifetime);
    setFragment("");
    if (host.canTakeIn) openPlayer();
  });
  return (
    <Page title={t("profile.title")} isComplete={Boolean(answer)}>
      <PlayerSwitch player={key} />
      <div class="sections">
        {error && <Failure error={error} />}
        {history?.games.length === 0 && <p class="paper centred">{t("profile.empty")}</p>}
        {profile && history && history.games.length > 0 && (
          <>
            <Achievements {...profile} />
            <PastGames player={key} first={history} />
          </>
        )}
        {profile && profile.devices.length > 0 && (
          <Devices player={key} devices={profile.devices} changed={reload} />
        )}
        {(profile || error) && <OwnData player={key} profile={profile} openPlayer={openPlayer} />}
      </div>
    </Page>
  );
}

function Achievements({ spit, speed, rivals, weeks }: Profile) {
  const names = tellApart(
    rivals.map(({ name, computer }) => (computer ? t("name.computer") : listedName({ name }))),
  );
  const tallies = rivals.map(({ wins, losses }, index) => [
    <Name>{names[index]}</Name>,
    number(wins),
    number(losses),
  ]);
  return (
    <>
      {spit.games > 0 && <AtOneGame title={t("game.spit")} {...spit} />}
      {speed.games > 0 && <AtOneGame title={t("game.speed")} {...speed} />}
      {weeks.length > 1 && (
        <Section title={t("profile.weeks")}>
          <Trend
            label={t("profile.weeks")}
            lines={[weeks.map(({ monday, reaction_ms }) => [Date.parse(monday), reaction_ms])]}
            xText={(time) => day(time, { timeZone: "UTC" })}
            yText={seconds}
          />
        </Section>
      )}
      {rivals.length > 0 && (
        <Section title={t("profile.rivals")}>
          <Figures head={["", t("profile.won"), t("profile.lost")]} rows={tallies} />
        </Section>
      )}
    </>
  );
}

function Trend(chart: ChartProps) {
  const figures = chart.lines[0].map(([, y]) => chart.yText(y));
  return (
    <LineChart
      {...chart}
      label={t("chart.range", { title: chart.label, first: figures[0], last: figures[figures.length - 1] })}
    />
  );
}

function AtOneGame({
  title,
  games,
  wins,
  rating,
  junior_rating,
  ratings,
  bests,
}: Standing & { title: string }) {
  const rows = Object.entries(BESTS).flatMap(([name, text]) => {
    const best = bests[name as keyof Bests];
    return best ? [[t(`best.${name}`), <Link to={`/g/${best.game}#review`}>{text(best.value)}</Link>]] : [];
  });
  const level = rating ?? junior_rating;
  const inJunior = junior_rating && t("profile.par.junior", { name: opponentName(junior_rating) });
  return (
    <Section title={title}>
      <div class="rating">
        {level && <Portrait face={opponentFace(level)} />}
        <p>
          {!level && <b>{t("profile.unrated")}</b>}
          {rating && <b>{t("profile.par", { name: opponentName(rating) })}</b>}
          {!rating && inJunior && <b>{inJunior}</b>}
          {t("profile.record", { count: games, wins })}
        </p>
      </div>
      {rating && inJunior && <p class="remarks">{inJunior}</p>}
      {ratings.length > 1 && (
        <>
          <h3>{t("profile.ratings")}</h3>
          <Trend
            label={t("profile.ratings")}
            lines={[ratings.map(({ level }, index) => [index, level])]}
            xText={(index) => day(ratings[index].at)}
            yText={(level) => number(Math.floor(level))}
            top={10}
          />
        </>
      )}
      {rows.length > 0 && (
        <>
          <h3>{t("best.title")}</h3>
          <Figures rows={rows} />
        </>
      )}
    </Section>
  );
}
