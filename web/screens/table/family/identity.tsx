// Who someone is: a newcomer's name and face, "Who are you?", and the owner's word for the answer.

import { useComputed } from "@preact/signals";
import { host } from "../../../host/host";
import { isJunior } from "../../../model/cards";
import { absentees, isGathering, isPasserBy, isPlaying } from "../../../model/company";
import { hasChosenFace, isUnnamed, keepFace } from "../../../settings/faces";
import { keepTypedName, NameAndFace, OneRule } from "../../../setup/greeting";
import { showIntroduction } from "../../../setup/naming";
import { t } from "../../../text/text";
import { Button, type Parent, Row } from "../../../ui";
import type { OpenAsk } from "../../../wire/types";
import type { AtTable, Props } from "../at-table";
import { claim, newcomer } from "./claims";
import { Face, nameOf, Person } from "./person";
import "./identity.css";

/** The one question that this screen has just now, if any. It lies beside the table, and holds nothing up. */
export function questionFor(at: AtTable) {
  const { asks } = at.model.table;
  const open = asks.find(({ own }) => !own) ?? asks[0];
  if (!open) return whoAreYou(at) ?? greeting(at);
  // With its key, a question that looks like the one before it is not answered by a press meant for that.
  return open.own ? <Waiting at={at} ask={open} /> : <Approval key={open.id} at={at} ask={open} />;
}

function About({
  at,
  member,
  words,
  small,
  children,
}: Props & Parent & { member: string; words: string; small?: string }) {
  return (
    <div class="question">
      <p role="status">
        <Face model={at.model} id={member} />
        <span>
          {words}
          {small && <small>{small}</small>}
        </span>
      </p>
      <Row>{children}</Row>
    </div>
  );
}

export function Approval({ at, ask: { id, member } }: Props & { ask: OpenAsk }) {
  const name = nameOf(at.model, member);
  const answer = (approved: boolean) => () => at.send({ type: "approve", ask: id, approved });
  const givesWhole = at.model.table.authority === "host" && host.isShared;
  const reach = t(givesWhole ? "who.says.whole" : "who.says.table", { name });
  return (
    <About at={at} member={member} words={t("who.says", { name })} small={reach}>
      <Button label={t("who.approve", { name })} look="small primary" onClick={answer(true)} />
      <Button label={t("who.decline")} look="small" onClick={answer(false)} />
    </About>
  );
}

function Waiting({ at, ask: { member, answerable } }: Props & { ask: OpenAsk }) {
  const words = t(answerable ? "who.waiting" : "who.nobodyHere", { name: nameOf(at.model, member) });
  return (
    <About at={at} member={member} words={words}>
      <Button
        label={t("cancel")}
        look="small unsettled"
        onClick={() => at.send({ type: "ask", member: null })}
      />
    </About>
  );
}

function whoAreYou(at: AtTable) {
  const { model } = at;
  const own = newcomer(at);
  if (!own || isPlaying(model.table, own.id)) return null;
  const isNamed = hasChosenFace(own.key);
  const candidates = absentees(model.table).filter(
    (member) => !isPasserBy(model.table, member) && (!isNamed || at.mightBe.has(member.id)),
  );
  if (candidates.length === 0) return null;
  const stay = () => {
    at.mightBe.clear();
    keepFace(own.key);
    if (!isNamed) showIntroduction(own.key);
  };
  return (
    <div class="question">
      <h2>{t("who.title")}</h2>
      <div class="row candidates">
        {candidates.map(({ id }) => (
          <Button key={id} look="with-face small" onClick={() => claim(at, id)}>
            <Person model={model} id={id} />
          </Button>
        ))}
        <Button
          label={isNamed ? t("who.stay", { name: nameOf(model, own.id) }) : t("who.new")}
          look="small new unsettled"
          onClick={stay}
        />
      </div>
    </div>
  );
}

/** One of this device's players who has yet to be asked their name, where others would read it. */
export function unnamedPlayer({ model, keyOf }: AtTable) {
  const { table, sharesTable } = model;
  // Two friends are asked before each game, and left in peace at its result.
  const isRead = isGathering(table) || (model.offers("turns") && sharesTable && table.phase === "setup");
  return isRead ? table.yours.map(keyOf).find((key) => key && isUnnamed(key)) : undefined;
}

/** Whether this device has come by someone's link to its first game at their table. */
export function isGreeted(at: AtTable) {
  const { table, seats } = at.model;
  const isAboutToPlay = seats.length > 0 && table.phase === "setup";
  return Boolean(table.owner && newcomer(at) && (isAboutToPlay || unnamedPlayer(at)));
}

function greeting(at: AtTable) {
  const { model } = at;
  const [inviter, player] = [isGreeted(at) && model.table.owner, unnamedPlayer(at)];
  return inviter || player ? (
    <div class="greeting">
      {inviter && (
        <>
          <h2>
            <Face model={model} id={inviter} />
            {t("greeting.from", { name: nameOf(model, inviter) })}
          </h2>
          <TablesRule at={at} />
        </>
      )}
      {player && <NameAndFace player={player} />}
    </div>
  ) : null;
}

/** The rules are read through `useComputed`, since a watcher is greeted while the view changes. */
function TablesRule({ at }: Props) {
  return <OneRule junior={useComputed(() => isJunior(at.model.view.rules)).value} />;
}

/** A name that has been typed holds once its player calls, or asks for a turn. */
export function keepTypedNames({ model, keyOf }: AtTable) {
  for (const member of model.table.yours) keepTypedName(keyOf(member) ?? "");
}
