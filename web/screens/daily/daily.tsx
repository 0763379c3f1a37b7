// Today's deal: the way to play it, and then the result, the streak and how the others did.

import { ask } from "../../host/api";
import { isJunior } from "../../model/cards";
import { opponentFace, opponentName } from "../../model/ladder";
import { playerName } from "../../model/names";
import { urlOf } from "../../platform/address";
import { settings } from "../../settings/settings";
import { PlayerSwitch, useChosenPlayer } from "../../setup/player-choice";
import { askForWays, isShut, withoutTunnel } from "../../setup/reach";
import { openTable } from "../../setup/tables";
import { dateText, dealTitle, today } from "../../setup/today";
import { tellApart } from "../../text/distinct";
import { seconds } from "../../text/figures";
import { dotted, plain, t } from "../../text/text";
import { fragment, Link, Name, Portrait, Row, ShareText, useAnswer, WaitingButton } from "../../ui";
import { Failure, Figures, Page, Section } from "../../ui/page";
import type { Daily, DailyResult, Ways } from "../../wire/types";
import { Strip, stripText } from "./strip";
import "./daily.css";

const DAYS_AGO = [6, 5, 4, 3, 2, 1, 0];

/** The fragment may name another day: that of a shared result, or of a try that ran past midnight. */
export function DailyScreen() {
  const key = useChosenPlayer();
  const day = new Date(fragment()).toJSON()?.slice(0, 10) === fragment() ? fragment() : today();
  const { answer, error } = useAnswer(
    () => Promise.all([ask<Daily>(`/api/me/daily/${day}`, { key }), askForWays()]),
    [key, day],
  );
  const [daily, ways] = answer ?? [];
  return (
    <Page title={dealTitle(day)} isComplete={Boolean(answer)}>
      <PlayerSwitch player={key} />
      <div class="stack daily">
        {error && <Failure error={error} />}
        {daily && <OwnTry {...daily} />}
        {daily?.result && (
          <Section title={t("daily.share")}>
            <ShareText
              text={sharedText(daily, daily.result, ways && withoutTunnel(ways))}
              label={t("daily.line")}
            />
          </Section>
        )}
        {daily && daily.others.length > 0 && <Others {...daily} />}
      </div>
    </Page>
  );
}

function OwnTry(daily: Daily) {
  const { day, result, tried, streak } = daily;
  return (
    <div class="paper centred">
      <p class="remarks">{dateText(day, { weekday: "long", month: "long", day: "numeric" })}</p>
      {result ? <OwnResult {...result} /> : <NoResult {...daily} />}
      {streak > 0 && (tried || day === today()) && <Streak {...daily} />}
      <WaysOn {...daily} />
    </div>
  );
}

function OwnResult(result: DailyResult) {
  return (
    <>
      {result.pace_ms && <h2 class="pace">{paceText(result)}</h2>}
      <Strip leads={result.leads} hasKey />
      <p>{outcome(result)}</p>
      {result.breaks !== 0 && result.pace_ms && <p class="remarks">{t("daily.breaks.cost")}</p>}
    </>
  );
}

function NoResult({ day, level, tried, table }: Daily) {
  if (table) return <p>{t("daily.begun")}</p>;
  if (tried) return <p>{t("daily.lapsed")}</p>;
  if (day !== today()) return <p>{t(day < today() ? "daily.past" : "daily.future")}</p>;
  return (
    <>
      <Portrait face={opponentFace(level)} />
      <h2>{dotted(t("game.speed"), opponentName(level))}</h2>
      <p>{t("daily.about")}</p>
    </>
  );
}

function WaysOn({ day, tried, table, game }: Daily) {
  const review = game && (
    <Link to={`/g/${game}#review`} look="button small">
      {t("over.review")}
    </Link>
  );
  // Junior brings automatic drawing with it, which nobody has then chosen for other games.
  const play = () => openTable({ daily: today(), auto: settings.auto && !isJunior(settings.rules) });
  const resume = table && (
    <Link to={`/t/${table}`} look="button primary big">
      {t("paused.resume")}
    </Link>
  );
  if (day !== today())
    return (
      <Row>
        {resume || review}
        <Link to="/today" look={resume ? "button" : "button primary"}>
          {t("daily.title")}
        </Link>
      </Row>
    );
  if (resume) return resume;
  if (!tried) return <WaitingButton label={t("home.play")} look="primary big" onClick={play} />;
  return (
    <>
      <Row>
        {review}
        <WaitingButton label={t("daily.again")} look="small" onClick={play} />
      </Row>
      <p class="remarks">{t("daily.tomorrow")}</p>
    </>
  );
}

/** The last week, with the days of the streak filled in. */
function Streak({ day, streak, tried }: Daily) {
  const isPlayed = (ago: number) => (tried ? ago < streak : ago > 0 && ago <= streak);
  return (
    <div class="streak">
      <div aria-hidden="true">
        {DAYS_AGO.map((ago) => (
          <span key={ago} class={isPlayed(ago) ? "played" : ago === 0 ? "open" : ""}>
            {dateText(day, { weekday: "narrow" }, ago)}
          </span>
        ))}
      </div>
      <b>{t("daily.streak", { count: streak })}</b>
    </div>
  );
}

/** It may be read on another day, so it and its link have the date. The replay would give the cards away. */
function sharedText({ day, streak }: Daily, result: DailyResult, ways?: Ways | null) {
  const lines = [
    t("daily.shared", { date: dateText(day) }),
    stripText(result.leads),
    dotted(paceText(result), streak > 1 && t("daily.streak", { count: streak })),
    outcome(result),
    !(ways && isShut(ways)) && urlOf(`/today#${day}`, ways?.url).href,
  ];
  return plain(lines.filter(Boolean).join("\n"));
}

function Others({ result, others }: Daily) {
  const pace = ({ pace_ms }: DailyResult) => pace_ms ?? Number.MAX_VALUE;
  const all = [...others, ...(result ? [result] : [])].sort((one, other) => pace(one) - pace(other));
  const names = tellApart(all.map(({ name }) => playerName({ name, level: null }, 0)));
  const rows = all.map((one, index) => {
    const Who = one === result ? "b" : "span";
    return [
      <>
        <Who>
          <Name>{names[index]}</Name>
        </Who>
        <Strip leads={one.leads} />
        <small>{outcome(one)}</small>
      </>,
      <Who>{one.pace_ms ? seconds(one.pace_ms) : "–"}</Who>,
    ];
  });
  return (
    <Section title={t("daily.others")}>
      <Figures head={[t("challenge.player"), t("review.pace")]} rows={rows} />
    </Section>
  );
}

function paceText({ pace_ms }: DailyResult) {
  return pace_ms && t("daily.pace", { time: seconds(pace_ms) });
}

function outcome({ won, by, cards_left, level, breaks }: DailyResult) {
  const ending = by !== "cards" ? "daily.gaveUp" : won ? "daily.won" : "daily.lost";
  return dotted(
    t(ending, { count: cards_left[won ? 1 : 0], opponent: opponentName(level) }),
    breaks > 0 && t("daily.breaks", { count: breaks }),
  );
}
