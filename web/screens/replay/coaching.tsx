// The coach's parts of a review: what decided the game, the costliest choices, and each round of Spit.

import { Fragment } from "preact";
import { cardName, isJoker, rankLabel } from "../../model/cards";
import { number, seconds } from "../../text/figures";
import { t } from "../../text/text";
import { Icon, Name, type Parent, withFragment } from "../../ui";
import { Figures } from "../../ui/page";
import type { Choice, Replay, RoundEnd, Rules } from "../../wire/types";
import "./coaching.css";

/** The selector after each suit keeps a phone from drawing it as an emoji. */
const SUITS: Record<string, string> = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

export type ReviewProps = { replay: Replay; names: string[]; jumpTo: (frame: number) => void };

/** A link into the replay. */
export function Moment({
  frame,
  jumpTo,
  children,
}: Pick<ReviewProps, "jumpTo"> & Parent & { frame: number }) {
  function jump(event: Event) {
    event.preventDefault();
    jumpTo(frame);
  }
  return (
    <a href={withFragment(`${frame}`)} onClick={jump}>
      {children}
    </a>
  );
}

export function verdictSentence({ coaching: { verdict }, result: { winner } }: Replay, names: string[]) {
  const loser = 1 - winner;
  const figure = (seat: number) =>
    verdict.cause === "pace" ? seconds(verdict.pace_ms[seat] ?? 0) : verdict.slapped[seat];
  return t(`verdict.${verdict.cause}`, {
    winnerName: names[winner],
    loserName: names[loser],
    winners: figure(winner),
    losers: figure(loser),
    count: verdict.worse_moves[loser],
  });
}

/** The loser's come first, since it is the loser who asks why. */
export function CostliestChoices({
  replay: { coaching, players, result, review, rules },
  names,
  jumpTo,
}: ReviewProps) {
  const people = [1 - result.winner, result.winner].filter((seat) => players[seat].level === null);
  if (people.length === 0 || (coaching.verdict.cause === "conceded" && coaching.choices.flat().length === 0))
    return null;
  const item = (choice: Choice) => (
    <li key={choice.frame}>
      <Moment frame={choice.frame} jumpTo={jumpTo}>
        <ChoiceInWords
          choice={choice}
          rules={rules}
          aside={review.rounds.length > 1 && t("status.round", { round: choice.round })}
        />
        <Icon name="forward" />
      </Moment>
    </li>
  );
  return (
    <>
      <h3>{t("review.choices")}</h3>
      {people.map((seat) => (
        <Fragment key={seat}>
          {people.length > 1 && (
            <h4>
              <Name>{names[seat]}</Name>
            </h4>
          )}
          {coaching.choices[seat].length > 0 ? (
            <ul class="costly">{coaching.choices[seat].map(item)}</ul>
          ) : (
            <p class="remarks">{t("review.noChoices")}</p>
          )}
        </Fragment>
      ))}
    </>
  );
}

/** What was done, and under it what was better. `aside` says whose choice it was, or when. */
export function ChoiceInWords({
  choice,
  rules,
  aside,
}: {
  choice: Choice;
  rules: Rules;
  aside: string | false;
}) {
  const { reason, move, card, better_card, run, piles } = choice;
  const better = shortName(better_card, rules);
  const detail = t(`better.${reason}`, {
    card: shortName(card, rules),
    better: card === better_card ? t("better.otherPile", { card: better }) : better,
    run: run.map((one) => shortName(one, rules)).join(" "),
    more: Math.max(...piles),
    fewer: Math.min(...piles),
  });
  return (
    <div class="choice">
      <b>{reason === "played_late" ? t(`late.${move.split(" ")[0]}`) : t(`choice.${reason}`)}</b>{" "}
      {aside && (
        <small>
          <Name>{aside}</Name>
        </small>
      )}{" "}
      <p>{detail}</p>
    </div>
  );
}

function shortName(card: string | null, rules: Rules) {
  if (!card) return "";
  return isJoker(card) ? cardName(card, rules) : rankLabel(card[0], rules) + SUITS[card[1]];
}

export function Rounds({ replay, names, jumpTo }: ReviewProps) {
  const { rounds } = replay.coaching;
  if (rounds.length === 0) return null;
  const rows = rounds.map((end, index) => [
    <Moment frame={end.frame} jumpTo={jumpTo}>
      {t("status.round", { round: index + 1 })}
    </Moment>,
    ...[0, 1].map((seat) => <Taken {...end} seat={seat} />),
  ]);
  return (
    <>
      <h3>{t("review.rounds")}</h3>
      <Figures look="rounds" head={["", ...names.map((name) => <Name>{name}</Name>)]} rows={rows} />
      {rounds.some(({ took }) => took[0] + took[1] > 0) && <p class="remarks">{t("review.rounds.key")}</p>}
    </>
  );
}

function Taken({ slapper, took, cards, seat }: RoundEnd & { seat: number }) {
  const hand = slapper === seat && (
    <span role="img" aria-label={t("review.picked")}>
      <Icon name="hand" />
    </span>
  );
  return (
    <div>
      {took[seat] > 0 && (
        <b class={took[seat] > took[1 - seat] ? "more" : ""}>
          {hand}
          {`+${number(took[seat])}`}
        </b>
      )}{" "}
      <small>{t("review.left", { cards: cards[seat] })}</small>
    </div>
  );
}
