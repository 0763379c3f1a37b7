// The table's standings: tonight's and all-time, who beat whom, and the recent games.

import { useSignal } from "@preact/signals";
import { howItEnded } from "../../../model/ending";
import { byOpponent, byPerson } from "../../../model/standings";
import type { TableModel } from "../../../model/table-model";
import { changedRules } from "../../../setup/house-rules";
import { inFull } from "../../../setup/ways";
import { day } from "../../../text/figures";
import { dotted, t } from "../../../text/text";
import {
  Button,
  Choices,
  Dots,
  Field,
  Icon,
  Link,
  openDialog,
  Select,
  Sheet,
  useLifetime,
} from "../../../ui";
import { OPTION_VALUES } from "../../../wire/constants";
import type { RecentGame, Standings, Tally } from "../../../wire/types";
import type { Props } from "../at-table";
import { Face, nameOf, Person } from "./person";
import "./standings.css";

const PERIODS = ["tonight", "all_time"] as const;

export function StandingsButton({ at }: Props) {
  return (
    <Button
      label={t("standings.title")}
      look="small"
      onClick={() => openDialog(<StandingsSheet at={at} />)}
    />
  );
}

function StandingsSheet({ at }: Props) {
  const { model } = at;
  const { members, result } = model.table;
  const standings = useSignal<Standings>();
  useLifetime((lifetime) =>
    model.subscribe((change) => {
      if (change.type === "message" && change.message.type === "standings") standings.value = change.message;
    }, lifetime),
  );
  const gamesPlayed = members.reduce((sum, { games }) => sum + games, 0);
  useLifetime(() => at.send({ type: "standings" }), [gamesPlayed, result?.saved, model.connection]);
  return (
    <Sheet title={t("standings.title")} look="stack family">
      {!standings.value ? (
        <Dots />
      ) : standings.value.totals.length === 0 ? (
        <p>{t("standings.none")}</p>
      ) : (
        <Figures at={at} standings={standings.value} />
      )}
    </Sheet>
  );
}

function Figures({ at: { model, send }, standings }: Props & { standings: Standings }) {
  const period = useSignal<(typeof PERIODS)[number]>(
    standings.totals_tonight.length > 0 ? "tonight" : "all_time",
  );
  const game = useSignal("both");
  const isChosen = (entry: { game: string }) => game.value === "both" || entry.game === game.value;
  const people = byPerson(
    (period.value === "tonight" ? standings.totals_tonight : standings.totals).filter(isChosen),
  );
  const recent = standings.recent.filter(isChosen);
  const games = OPTION_VALUES.game.map((one): [string, string] => [one, t(`game.${one}`)]);
  return (
    <>
      <Choices
        label={t("standings.period")}
        choices={PERIODS.map((one) => [one, t(`standings.period.${one}`)])}
        value={period.value}
        onChange={(one) => (period.value = one)}
      />
      <Choices
        label={t("home.game")}
        choices={[["both", t("standings.both")], ...games]}
        value={game.value}
        onChange={(one) => (game.value = one)}
      />
      {people.length === 0 ? (
        <p>{t("standings.none")}</p>
      ) : (
        <>
          <Ranking model={model} people={people} />
          <h3>{t("standings.pairs")}</h3>
          {/* A large table sends only one member's tallies at a time. */}
          {standings.tallies_of !== null && (
            <Field label={t("standings.whose")}>
              <Select
                choices={model.table.members.map(({ id }) => [id, nameOf(model, id)])}
                value={standings.tallies_of}
                onChange={(member) => send({ type: "standings", member })}
              />
            </Field>
          )}
          <Pairs
            model={model}
            ranked={people.map(({ id }) => id)}
            tallies={standings[period.value].filter(isChosen)}
          />
        </>
      )}
      {recent.length > 0 && <h3>{t("standings.recent")}</h3>}
      {recent.length > 0 && (
        <ul class="recent">
          {recent.map((one) => (
            <Recent key={one.id ?? one.at} model={model} recent={one} />
          ))}
        </ul>
      )}
    </>
  );
}

function handicaps(count: number) {
  return count > 0 && t("standings.handicapped", { count });
}

function Ranking({ model, people }: { model: TableModel; people: ReturnType<typeof byPerson> }) {
  return (
    <table class="ranking">
      <thead>
        <tr>
          {["standings.who", "standings.wins", "standings.games"].map((key) => (
            <th key={key} scope="col">
              {t(key)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {people.map(({ id, wins, games, handicapped }) => (
          <tr key={id}>
            <th scope="row">
              <Person model={model} id={id} remark={handicaps(handicapped)} />
            </th>
            <td>
              <b>{wins}</b>
            </td>
            <td>{games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Each pair is listed once, with its leader first. */
function Pairs({ model, ranked, tallies }: { model: TableModel; ranked: string[]; tallies: Tally[] }) {
  const pairs = ranked.flatMap((id, place) =>
    byOpponent(tallies, id).flatMap((score) =>
      ranked.slice(0, place).includes(score.opponent) ? [] : { id, ...score },
    ),
  );
  return (
    <ul class="pairs">
      {pairs.map(({ id, opponent, wins, losses, handicapped }) => (
        <li key={id + opponent}>
          <Person model={model} id={wins < losses ? opponent : id} />{" "}
          <b>{`${Math.max(wins, losses)}–${Math.min(wins, losses)}`}</b>{" "}
          <Person model={model} id={wins < losses ? id : opponent} />{" "}
          {handicapped > 0 && <small>{handicaps(handicapped)}</small>}
        </li>
      ))}
    </ul>
  );
}

function Recent({ model, recent }: { model: TableModel; recent: RecentGame }) {
  const { id, at, game, winner, loser, handicap, house_rules, auto } = recent;
  const names = [nameOf(model, winner), nameOf(model, loser)];
  const changed = changedRules({ rules: inFull({ ...house_rules, game }), auto });
  const when = day(at, { hour: "numeric", minute: "numeric" });
  const content = (
    <>
      <Face model={model} id={winner} />
      <span>
        {t("standings.beat", { winnerName: names[0], loserName: names[1] })}
        <small>{howItEnded({ ...recent, winner: 0 }, names)}</small>
        <small>{dotted(t(`game.${game}`), ...changed, handicap && t("standings.handicap"), when)}</small>
      </span>
    </>
  );
  if (!id)
    return (
      <li>
        <div>{content}</div>
      </li>
    );
  return (
    <li>
      <Link to={`/g/${id}`}>
        {content}
        <Icon name="play" />
        <span class="unseen">{t("standings.replay")}</span>
      </Link>
    </li>
  );
}
