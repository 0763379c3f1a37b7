import { t } from "../text/text";
import type { Ended } from "../wire/types";

/**
 * How a game ended and with what score, for every place that shows a result.
 * @param you The seat of the reader, if they played.
 */
export function howItEnded({ winner, by, points, cards_left }: Ended, names: string[], you?: number | null) {
  const loser = 1 - winner;
  const score = points && { winner: points[winner], loser: points[loser] };
  if (by === "cards" && score) return t("over.score", score);
  const ending = t(`over.${by}.${loser === you ? "you" : "other"}`, {
    name: names[loser],
    count: cards_left[loser],
  });
  if (by === "cards") return ending;
  if (score) return `${ending} ${t("result.score", score)}`;
  const first = you ?? loser;
  const values = { count: cards_left[first], otherName: names[1 - first], others: cards_left[1 - first] };
  return `${ending} ${t(first === you ? "over.held.you" : "over.held.other", { ...values, name: names[first] })}`;
}
