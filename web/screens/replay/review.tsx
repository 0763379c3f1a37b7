// Why a game was won or lost.

import { type ComponentChildren, Fragment } from "preact";
import { host } from "../../host/host";
import { cardName } from "../../model/cards";
import { howItEnded } from "../../model/ending";
import { termsOf } from "../../setup/house-rules";
import { clock, day, number, seconds } from "../../text/figures";
import { dotted, t } from "../../text/text";
import { Button, Link, Name, Row, report } from "../../ui";
import { LineChart } from "../../ui/chart";
import { download } from "../../ui/download";
import { Figures } from "../../ui/page";
import type { PlayerReview } from "../../wire/types";
import { CostliestChoices, Moment, type ReviewProps, Rounds, verdictSentence } from "./coaching";

// Anything shorter is the time that it takes to see a card.
const SHORTEST_MISS_MS = 1000;

export function Review(props: ReviewProps) {
  const { replay, names } = props;
  const { id, started, result, review, challenge } = replay;
  return (
    <>
      <h2>{t("over.wins", { name: names[result.winner] })}</h2>
      <p class="verdict">{verdictSentence(replay, names)}</p>
      <p>{howItEnded(result, names)}</p>
      <p class="remarks">{dotted(...termsOf(replay), clock(review.duration_ms), started && day(started))}</p>
      <CostliestChoices {...props} />
      <Rounds {...props} />
      <h3>{t("review.cardsLeft")}</h3>
      <CardsLeft {...props} />
      <Row>
        {[0, 1].map((seat) => (
          <Name key={seat} look={`legend line-${seat}`}>
            {names[seat]}
          </Name>
        ))}
      </Row>
      <Comparison {...props} />
      <MissedChances {...props} />
      <Row>
        {id && (
          <Button
            label={t("replay.download")}
            look="small"
            onClick={() => download(`/g/${id}/record`).catch(report)}
          />
        )}
        {challenge && host.canMakeTables && (
          <Link to={`/c/${challenge}`} look="button small">
            {t("challenge.title")}
          </Link>
        )}
      </Row>
    </>
  );
}

function CardsLeft({ replay, names, jumpTo }: ReviewProps) {
  const counts = replay.review.cards_left;
  const end = counts[counts.length - 1];
  const summaries = names.map((title, seat) =>
    t("chart.range", { title, first: counts[0][2][seat], last: end[2][seat] }),
  );
  // Each count holds until the next, so the line goes in steps.
  const line = (seat: number) =>
    counts.flatMap(([, atMs, cards], index): [number, number][] => [
      [atMs, (counts[index - 1]?.[2] ?? cards)[seat]],
      [atMs, cards[seat]],
    ]);
  return (
    <LineChart
      label={[t("review.cardsLeft"), ...summaries].join(". ")}
      lines={[line(0), line(1)]}
      xText={clock}
      yText={number}
      pick={(pickedMs) => jumpTo((counts.find(([, atMs]) => atMs >= pickedMs) ?? end)[0])}
    />
  );
}

function Comparison({ replay: { players, review, coaching, rules }, names, jumpTo }: ReviewProps) {
  const both = (title: string, figure: (player: PlayerReview, seat: number) => ComponentChildren) => [
    title,
    ...review.players.map((player, seat) => figure(player, seat) ?? "–"),
  ];
  const time = (ms: number | null) => (ms === null ? null : seconds(ms));
  const rows = [
    both(t("review.pace"), (_, seat) => time(coaching.verdict.pace_ms[seat])),
    // The computer hurries while it is watched, so its reaction would say nothing.
    both(t("best.reaction_ms"), (player, seat) =>
      players[seat].level === null ? time(player.reaction_ms) : null,
    ),
    both(t("best.plays_per_minute"), (player) => number(player.plays_per_minute)),
    both(
      t("best.longest_run"),
      ({ longest_run: run }) =>
        run && (
          <Moment frame={run.frame} jumpTo={jumpTo}>
            {number(run.plays)}
          </Moment>
        ),
    ),
    both(t("review.racesWon"), (player) => number(player.races_won)),
  ];
  if (rules.game === "spit") rows.push(both(t("review.slapsWon"), (player) => number(player.slaps_won)));
  return <Figures head={["", ...names.map((name) => <Name>{name}</Name>)]} rows={rows} />;
}

function MissedChances({ replay: { players, review, rules }, names, jumpTo }: ReviewProps) {
  const isPerson = (seat: number) => players[seat].level === null;
  const missed = review.players.map(({ missed }, seat) =>
    missed.filter(({ missed_ms }) => missed_ms >= SHORTEST_MISS_MS && isPerson(seat)),
  );
  if (missed.flat().length === 0) return null;
  return (
    <>
      <h3>{t("review.missed")}</h3>
      {[0, 1].map(
        (seat) =>
          missed[seat].length > 0 && (
            <Fragment key={seat}>
              {isPerson(1 - seat) && (
                <h4>
                  <Name>{names[seat]}</Name>
                </h4>
              )}
              <ul>
                {missed[seat].map(({ frame, card, missed_ms, lost }) => (
                  <li key={`${frame} ${card}`}>
                    <Moment frame={frame} jumpTo={jumpTo}>
                      <span>
                        {t(lost ? "review.chance.lost" : "review.chance", {
                          card: cardName(card, rules),
                          seconds: missed_ms / 1000,
                        })}
                      </span>
                    </Moment>
                  </li>
                ))}
              </ul>
            </Fragment>
          ),
      )}
    </>
  );
}
