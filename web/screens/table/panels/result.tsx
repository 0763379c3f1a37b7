// The end of a game: who won and how, and the way to the next one.

import { host } from "../../../host/host";
import { cardsLeft } from "../../../model/cards";
import { isGathering } from "../../../model/company";
import { howItEnded } from "../../../model/ending";
import { handicapText, whoHasLeft, winnerText } from "../../../model/status";
import type { TableModel } from "../../../model/table-model";
import { describeRules } from "../../../setup/house-rules";
import { dealTitle, today } from "../../../setup/today";
import { dotted, t } from "../../../text/text";
import { Button, goHome, Link, Row, Warning } from "../../../ui";
import type { Props } from "../at-table";
import { KeepButton } from "../family/keeping";
import { StandingsButton } from "../family/standings";
import { Awaited, Champion, nextPair, Scores } from "../family/turns";
import { InviteButton } from "../invitation";
import { Climb, NextOpponent } from "./climb";
import { Figures } from "./figures";
import { Panel } from "./panel";
import { Podium } from "./podium";
import { AnotherOpponentButton, SeatButtons } from "./seats";
import "./result.css";

// A loss by this many cards or points is a close one.
const CLOSE = 3;

export function Result({ at }: Props) {
  const { model } = at;
  const { table, names, seats, you } = model;
  const { game, saved, challenge, broken_off } = table.result ?? {};
  const isGathered = isGathering(table);
  const hasChampion = table.contest?.champion;
  // When the seats are to change hands, this stands in for "Play again".
  const next = isGathered && nextPair(at);
  const isFull = !table.players.includes(null);
  const other = you === null ? null : table.players[1 - you];
  const isAlone = seats.length > 0 && (!isFull || model.missing >= 0);
  const canPlayAgain = seats.length > 0 && isFull && !next;
  // A set deal is no part of the ladder.
  const climbs =
    canPlayAgain && host.canMakeTables && Boolean(other?.level) && !table.daily && !table.challenge;
  const isOldDeal = table.daily !== null && table.daily !== today();
  const hasDailyPage = seats.length > 0 && host.canMakeTables;
  const isAwaiting = !isGathered && Boolean(table.contest?.awaited.length);
  const news = !next && !isAwaiting && newsOfPlayers(model);

  const isAsked = (kind: string) => you !== null && table.players[you]?.rematch === kind;
  const again = (kind: "same" | "even") => (
    <Button
      label={t(table.daily ? "daily.again" : `rematch.${kind}`)}
      icon={isAsked(kind) ? "wait" : "again"}
      look={!isAlone && !table.daily && (other?.rematch ?? "same") === kind ? "primary" : ""}
      disabled={isAsked(kind)}
      onClick={() => at.send({ type: "rematch", even: kind === "even" })}
    />
  );
  const handicaps = table.offer && handicapText(table.offer, names);
  const offer = canPlayAgain && table.offer && (
    <div class="offer">
      <p>{handicaps ? t("rematch.closer", { handicaps }) : t("rematch.noHandicap")}</p>
      {again("even")}
    </div>
  );
  return (
    <Panel at={at} title={winnerText(model, you)}>
      {!hasChampion && <Podium model={model} hasTally={isFull && !table.contest && !other?.level} />}
      <Ending model={model} />
      {hasChampion ? <Champion at={at} /> : next}
      <Figures model={model} />
      <Climb at={at} />
      <Scores at={at} />
      {hasChampion && next}
      {saved === false && <Warning role="status">{t(game ? "over.notSaved" : "over.neverSaved")}</Warning>}
      {broken_off && <p class="remarks">{t("over.brokenOff")}</p>}
      {news && (
        <p class={isAlone ? "absence" : "remarks"} role="status">
          {news}
        </p>
      )}
      {changesToCome(model).map((text) => (
        <p key={text} class="next-game" role="status">
          {text}
        </p>
      ))}
      {!next && (
        <Row>
          {isOldDeal && hasDailyPage && (
            <Link to="/today" look="button primary">
              {t("over.newDeal")}
            </Link>
          )}
          {table.daily && hasDailyPage && (
            <Link
              to={isOldDeal ? `/today#${table.daily}` : "/today"}
              look={isOldDeal ? "button" : "button primary"}
            >
              {t("daily.results")}
            </Link>
          )}
          {table.challenge && saved && challenge && host.canMakeTables && (
            <Link to={`/c/${challenge}`} look="button">
              {t("challenge.results")}
            </Link>
          )}
          {climbs ? <NextOpponent at={at} /> : canPlayAgain && !isOldDeal && again("same")}
          {seats.length > 0 && !isFull && model.offers("seats") && (
            <InviteButton at={at} look="primary" label={t("invite.another")} />
          )}
          <AnotherOpponentButton at={at} look={isAlone ? "primary" : ""} />
          <SeatButtons at={at} />
        </Row>
      )}
      {isAwaiting && <Awaited at={at} />}
      {offer}
      <div class="row aside">
        {game && saved && (
          <Link to={`/g/${game}#review`} look="button small">
            {t("over.review")}
          </Link>
        )}
        {isGathered && <StandingsButton at={at} />}
        {isGathered && !hasChampion && <KeepButton at={at} />}
        <Button label={t("home")} icon="home" look="small" onClick={goHome} />
      </div>
    </Panel>
  );
}

/** How the game ended, with what score, and by which rules. */
function Ending({ model: { table, view, names, you } }: { model: TableModel }) {
  const { rules, score } = view;
  const winner = view.winner ?? 0;
  const by = table.result?.by ?? "cards";
  const cards_left = [0, 1].map((seat) => cardsLeft(view, seat));
  const points = rules.game === "speed" && rules.target ? score : null;
  const wasClose = points ? points[1 - winner] >= rules.target - CLOSE : cards_left[1 - winner] <= CLOSE;
  const hasHandicap = rules.head_start !== 0 || table.players.some((player) => player?.gap_ms);
  return (
    <p class="ending">
      {you === 1 - winner && by === "cards" && <b>{t(wasClose ? "over.close" : "over.goodTry")} </b>}
      {howItEnded({ winner, by, points, cards_left }, names, you)}
      <small>
        {dotted(
          table.daily ? dealTitle(table.daily) : t(`game.${rules.game}`),
          table.daily && table.breaks > 0 && t("daily.breaks", { count: table.breaks }),
          describeRules({ rules, auto: table.auto }),
          hasHandicap && t("handicap.title"),
          ...names.map((name, seat) => table.result?.help[seat] && t("help.for", { name })),
        )}
      </small>
    </p>
  );
}

/** Who has gone, or who is waiting for whom. */
function newsOfPlayers(model: TableModel) {
  const { table, names, you, missing } = model;
  if (table.players.includes(null)) return whoHasLeft(model) || t("seat.isFree");
  if (missing >= 0) return t("missing.player", { name: names[missing] });
  if (you === null) return "";
  const wanted = table.players[1 - you]?.rematch;
  const other = { name: names[1 - you] };
  if (wanted) return t(`rematch.wants.${wanted}`, other);
  return table.players[you]?.rematch ? t("prompt.waitingFor", other) : "";
}

/** What will be different in the next game. */
function changesToCome(model: TableModel) {
  const { next_rules, players } = model.table;
  const successors = players.flatMap((player, seat) => {
    const name = model.nameOf(player?.successor ?? null);
    return name ? t("over.successor", { name, earlierName: model.names[seat] }) : [];
  });
  if (!next_rules) return successors;
  return [
    t("over.nextRules", { game: t(`game.${next_rules.rules.game}`), rules: describeRules(next_rules) }),
    ...successors,
  ];
}
