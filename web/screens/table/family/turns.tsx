// Taking turns: the three ways to play, their scores, and who plays next.

import { useEffect, useRef } from "preact/hooks";
import { contenders, hasSayInTurns, hasSeat, isGathering, isUpNext } from "../../../model/company";
import type { TableModel } from "../../../model/table-model";
import { dotted, language, t } from "../../../text/text";
import { askFirst, Button, Choices, ConfirmingButton, Row } from "../../../ui";
import type { SetFormat, Table } from "../../../wire/types";
import type { AtTable, Props } from "../at-table";
import { KeepButton } from "./keeping";
import { Face, nameOf, Person } from "./person";
import "./turns.css";

const FORMATS = ["winner_stays", "round_robin", "first_to"] as const;
const SERIES = [2, 3, 5] as const;

/** One of this device's members asks for a turn, or gives it up. Null while they play. */
export function turnRequest({ model: { table }, send }: AtTable, member: string) {
  const wanted = !table.queue.includes(member);
  const isRound = table.format === "round_robin";
  const playsOn = hasSeat(table, member) && (table.phase !== "finished" || isUpNext(table, member));
  if (playsOn && !isRound) return null;
  const label = isRound
    ? t(wanted ? "turns.join" : "turns.sitOut")
    : t(wanted ? "turns.next" : "turns.notNext");
  return { label, wanted, act: () => send({ type: "next", wanted, member }) };
}

export function skipping({ model, send }: AtTable, member: string) {
  const name = nameOf(model, member);
  const act = () => send({ type: "next", wanted: false, member });
  return { label: t("turns.skip", { name }), consequence: t("turns.skip.sure", { name }), act };
}

/** How turns are taken, in a line. */
export function formatText({ format, contest }: Table) {
  if (contest?.wins_needed) return t("turns.series", { count: contest.wins_needed });
  return dotted(
    t(`format.${format}`),
    contest?.games_left && t("turns.gamesLeft", { count: contest.games_left }),
  );
}

/** How turns are taken, with the score of a series between the two who are seated. */
export function contestText({ table, names }: TableModel) {
  const { contest, players } = table;
  const [first, second] = players.map(
    (player) => contest?.scores.find(({ member }) => member === player?.member)?.wins ?? 0,
  );
  const score = { firstName: names[0], secondName: names[1], first, second };
  return dotted(
    formatText(table),
    contest?.wins_needed && !players.includes(null) && t("turns.score", score),
  );
}

/** Tells the owner of a shared device who should be holding it while `pair` play. */
export function holderText(model: TableModel, pair: string[]) {
  const { yours } = model.table;
  const [firstName, secondName] = pair.filter((id) => yours.includes(id)).map((id) => nameOf(model, id));
  if (!firstName || yours.length < 2) return "";
  return secondName
    ? t("turns.hold.both", { firstName, secondName })
    : t("turns.hold.one", { name: firstName });
}

/** Change the format with `act`, after a question if that ends a contest. */
export function askBeforeRestart(table: Table, act: () => void) {
  if (contenders(table).length === 0) act();
  else askFirst({ label: t("turns.restart"), consequence: t("turns.restart.sure"), act });
}

export function FormatChoice({ at: { model, send } }: Props) {
  const { table } = model;
  const hasSay = hasSayInTurns(model);
  const choose = (choice: Omit<SetFormat, "type">) =>
    askBeforeRestart(table, () => send({ type: "format", ...choice }));
  return (
    <>
      {hasSay ? (
        <div class="formats">
          <Choices
            label={t("turns.title")}
            choices={FORMATS.map((one) => [one, t(`format.${one}`)])}
            value={table.format}
            onChange={(format) => choose({ format })}
          />
        </div>
      ) : (
        <p>
          <b>{formatText(table)}</b>
        </p>
      )}
      {hasSay && table.format === "first_to" && (
        <Choices
          label={t("turns.length")}
          choices={SERIES.map((count) => [count, t("turns.wins", { count })])}
          value={table.contest?.wins_needed as (typeof SERIES)[number]}
          onChange={(wins) => choose({ format: "first_to", wins })}
        />
      )}
      <p class="remarks">{t(`format.${table.format}.about`)}</p>
      {table.format === "round_robin" && <p class="remarks">{t("turns.ties")}</p>}
    </>
  );
}

/** The scores of the round or the series, the leader first. */
export function Scores({ at: { model } }: Props) {
  const { contest } = model.table;
  if (!contest) return null;
  return (
    <div class="scores">
      <small>{formatText(model.table)}</small>
      <ol aria-label={t("over.tally")}>
        {contest.scores.map(({ member, wins, dropped_out }) => (
          <li key={member}>
            <Person model={model} id={member} />
            {dropped_out ? <small>{t("turns.droppedOut")}</small> : <b title={t("standings.wins")}>{wins}</b>}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Whom the round or the series waits for, and the one way to end it without them. */
export function Awaited({ at: { model, send } }: Props) {
  const { contest, phase } = model.table;
  if (!contest?.awaited.length || phase === "playing") return null;
  const names = new Intl.ListFormat(language()).format(contest.awaited.map((id) => nameOf(model, id)));
  return (
    <div class="next-pair">
      <p role="status">{t("turns.awaited", { names })}</p>
      {hasSayInTurns(model) && (
        <Row>
          <ConfirmingButton
            look="small"
            label={t("turns.finish")}
            consequence={t("turns.finish.sure", { names })}
            act={() => send({ type: "finish" })}
          />
        </Row>
      )}
    </div>
  );
}

/** A gathering's end is also the moment to keep the table. */
export function Champion({ at }: Props) {
  const { model } = at;
  const { contest } = model.table;
  if (!contest?.champion) return null;
  const [first, second] = contest.scores;
  return (
    <div class="champion">
      <span class="crowned">
        <Face model={model} id={contest.champion} />
      </span>
      <b role="status">{t("turns.champion", { name: nameOf(model, contest.champion) })}</b>
      {second && first.wins <= second.wins && (
        <small>{t(first.games === second.games ? "turns.ties" : "turns.fewestLosses")}</small>
      )}
      {isGathering(model.table) && <KeepButton at={at} />}
    </div>
  );
}

/** Who plays next, or why a contest has no next game. Null where the two who have just played play on. */
export function nextPair(at: AtTable) {
  const { table } = at.model;
  const { up_next, contest, format, phase } = table;
  const hasNobody = up_next.length === 0 && (format === "round_robin" || phase === "setup");
  if (contest?.awaited.length && (format === "first_to" || hasNobody)) return <Awaited at={at} />;
  if (hasNobody)
    return (
      <p class="absence" role="status">
        {t("turns.tooFew")}
      </p>
    );
  return phase !== "setup" && up_next.every(({ member }) => hasSeat(table, member)) ? null : (
    <UpNext at={at} />
  );
}

/** The next two, and the one tap that each needs. */
function UpNext({ at }: Props) {
  const { model } = at;
  const { up_next, yours, contest, queue } = model.table;
  const pair = up_next.map(({ member }) => member);
  const unready = up_next.filter(({ ready }) => !ready).map(({ member }) => member);
  const isCalled = unready.some((member) => yours.includes(member));
  const late = !isCalled && unready.length === 1 && unready[0];
  const call = pair.every((id) => yours.includes(id)) ? "turns.yours.both" : "turns.yours";
  const holder = isCalled && holderText(model, pair);
  const [first, second] = up_next.map(({ member, ready }) => (
    <Person key={member} model={model} id={member} remark={ready && t("turns.isReady")} />
  ));
  const box = useRef<HTMLDivElement>(null);
  // With large text, Ready lies below the panel's edge, and the others would wait for a tap that never comes.
  useEffect(() => {
    box.current?.querySelector(".primary")?.scrollIntoView({ block: "nearest" });
  }, [isCalled]);
  return (
    <div ref={box} class="next-pair" data-called={isCalled || undefined}>
      <h3>
        <span role="status">{t(contest?.champion ? "turns.again" : isCalled ? call : "turns.upNext")}</span>
      </h3>
      <div class="versus">
        {first}
        <span aria-hidden="true">–</span>
        {second}
      </div>
      {holder && <p>{holder}</p>}
      <Row>
        {isCalled && (
          <Button
            label={t("turns.ready")}
            icon="play"
            look="primary"
            onClick={() => at.send({ type: "rematch" })}
          />
        )}
        {late && hasSayInTurns(model) && queue.includes(late) && (
          <ConfirmingButton look="small" {...skipping(at, late)} />
        )}
      </Row>
    </div>
  );
}
