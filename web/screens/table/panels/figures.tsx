// A result's figures, one tap further than the result.

import { useLayoutEffect, useRef } from "preact/hooks";
import { cardsLeft, isSpit } from "../../../model/cards";
import type { TableModel } from "../../../model/table-model";
import { language, t } from "../../../text/text";
import { Link, NameTag, type Parent } from "../../../ui";

export function Figures({ model, isShown, children }: Parent & { model: TableModel; isShown: boolean }) {
  const { table, view, names, seats, you } = model;
  const fold = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void fold.current?.scrollIntoView({ block: "nearest" }), [isShown]);
  const order = you === 1 ? [1, 0] : [0, 1];
  const line = (label: string, figure: (seat: number) => number | undefined, look?: string) => (
    <tr class={look}>
      <th scope="row">{label}</th>
      {order.map((seat) => (
        <td key={seat}>
          <b>{figure(seat)}</b>
        </td>
      ))}
    </tr>
  );
  return (
    <div ref={fold} class="result-figures" hidden={!isShown}>
      <table class="score-sheet">
        <tr>
          <td />
          {order.map((seat) => (
            <th key={seat} scope="col">
              <NameTag name={names[seat]} beside={names} />
            </th>
          ))}
        </tr>
        {!isSpit(view) && view.rules.target > 0 && line(t("over.points"), (seat) => view.score[seat])}
        {line(t("over.cardsLeft"), (seat) => cardsLeft(view, seat))}
        {!table.players.includes(null) && line(t("over.tally"), (seat) => table.players[seat]?.wins, "tally")}
      </table>
      {seats.map((seat) => (
        <RatingNews key={seat} model={model} seat={seat} />
      ))}
      {!table.challenge && <ChallengeLink model={model} look="small" />}
      {children}
    </div>
  );
}

/** To the page of everyone's tries at this deal, if it can be a challenge. */
export function ChallengeLink({ model, look = "" }: { model: TableModel; look?: string }) {
  const { saved, challenge } = model.table.result ?? {};
  return saved && challenge ? (
    <Link to={`/c/${challenge}`} look={`button ${look}`}>
      {t("challenge.title")}
    </Link>
  ) : null;
}

function RatingNews({ model: { table, names, you }, seat }: { model: TableModel; seat: number }) {
  const rating = table.result?.ratings[seat];
  if (!rating) return null;
  const level = t(seat === you ? "rating.you" : "rating.other", { name: names[seat], level: rating.after });
  const step = Math.round(rating.after * 10) - Math.round((rating.before ?? rating.after) * 10);
  const change = new Intl.NumberFormat(language(), { signDisplay: "always" }).format(step / 10);
  return <p class="remarks">{step ? `${level} (${change})` : level}</p>;
}
