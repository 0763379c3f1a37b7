// What lies over the table when cards can't be played: which panel, and when.

import type { FunctionComponent } from "preact";
import { host } from "../../../host/host";
import { isJunior } from "../../../model/cards";
import { isInvitation } from "../../../model/invitation";
import { whoHasLeft, winnerText } from "../../../model/status";
import type { TableModel } from "../../../model/table-model";
import { errorText, t } from "../../../text/text";
import { Button, Dots, goHome, Icon, Link, Row } from "../../../ui";
import { MOST_BREAKS } from "../../../wire/constants";
import type { Props } from "../at-table";
import { StandingsButton } from "../family/standings";
import { Awaited, Champion, nextPair, Scores } from "../family/turns";
import { LineNews, WaysIn } from "../invitation";
import { Panel } from "./panel";
import { Podium } from "./podium";
import { Result } from "./result";
import { AnotherOpponentButton, SeatButtons, SomeoneAway, StandButton } from "./seats";
import { Terms } from "./terms";

export function choosePanel(model: TableModel, isCelebrating: boolean): FunctionComponent<Props> | null {
  const { table, connection, view } = model;
  if (connection === "ended") return Ended;
  if (connection === "reconnecting") return Reconnecting;
  if (table.tutorial) return null;
  if (table.phase === "called_off") return CalledOff;
  if (view.phase === "over") return isCelebrating ? null : Result;
  if (table.contest?.champion && table.phase === "setup") return Decided;
  if (table.players.includes(null)) return FreeSeat;
  if (model.missing >= 0) return SomeoneAway;
  return table.paused_by === null ? null : Paused;
}

function Ended({ at }: Props) {
  const { ending } = at.model;
  const isReplaced = ending === "replaced";
  return (
    <Panel at={at} title={t(isReplaced ? "replaced.title" : "paused.title")}>
      <p>{errorText(ending)}</p>
      <Row>
        <Button
          label={t(isReplaced ? "replaced.takeBack" : "paused.resume")}
          icon="play"
          look="primary"
          onClick={at.reopen}
        />
        <Button label={t("menu.leave")} onClick={goHome} />
      </Row>
    </Panel>
  );
}

function Reconnecting({ at }: Props) {
  const { table, view, seats, you } = at.model;
  // An evening ends with the host closing Spit, and a guest has their own copy of the game.
  const game = isInvitation(at.id) && view.phase === "over" && seats.length > 0 && table.result?.game;
  if (game) {
    return (
      <Panel at={at} title={winnerText(at.model, you)}>
        <Podium model={at.model} hasTally={false} />
        <Row>
          <Link to={`/g/${game}#review`} look="button">
            {t("over.review")}
          </Link>
        </Row>
        <p class="remarks">{t("reconnecting.title")}</p>
        <LineNews at={at} />
      </Panel>
    );
  }
  return (
    <Panel at={at} title={t("reconnecting.title")} picture={<Icon name="wait" />}>
      <p>{t("reconnecting.text")}</p>
      {!host.canMakeTables && <p class="remarks">{t("reconnecting.newLink")}</p>}
      <Dots />
      <LineNews at={at} />
    </Panel>
  );
}

function CalledOff({ at }: Props) {
  return (
    <Panel at={at} title={whoHasLeft(at.model) || t("calledOff.title")}>
      <p>{t("calledOff.text")}</p>
      <Row>
        <AnotherOpponentButton at={at} look="primary" />
        <Button label={t("home")} onClick={goHome} />
      </Row>
    </Panel>
  );
}

/** A round can be decided with no game, when someone leaves it. */
function Decided({ at }: Props) {
  return (
    <Panel at={at} title={t("turns.over")}>
      <Champion at={at} />
      <Scores at={at} />
      {nextPair(at)}
      <Row>
        <StandingsButton at={at} />
      </Row>
    </Panel>
  );
}

function FreeSeat({ at }: Props) {
  const { table, names, you } = at.model;
  const seated = names.filter((_, seat) => table.players[seat]);
  // At a kept table, whoever left may have done so a week ago.
  const gone = !table.kept && whoHasLeft(at.model);
  return (
    <Panel
      at={at}
      title={table.kept?.name || gone || t(you === null ? "invite.watching" : "invite.title")}
      picture={isJunior(at.model.view.rules) && <Icon name="wait" />}
    >
      <Awaited at={at} />
      {gone && <p>{t("seat.isFree")}</p>}
      <WaysIn at={at} />
      <hr />
      {you === null ? (
        seated.map((name) => <p key={name}>{t("invite.seated", { name })}</p>)
      ) : (
        <p>{t("invite.you", { name: names[you] })}</p>
      )}
      <Terms at={at}>
        <StandButton at={at} look="small" />
        <SeatButtons at={at} look="small" />
      </Terms>
    </Panel>
  );
}

function Paused({ at }: Props) {
  const { table, names, seats } = at.model;
  const { paused_by, breaks } = table;
  const isSeated = seats.length > 0;
  return (
    <Panel at={at} title={t("paused.title")} picture={<Icon name="pause" />}>
      {paused_by !== null && !seats.includes(paused_by) && (
        <p>{t("paused.by", { name: names[paused_by] })}</p>
      )}
      {isSeated && breaks >= MOST_BREAKS && (
        <p class="remarks">{t(breaks > MOST_BREAKS ? "over.brokenOff" : "paused.lastBreak")}</p>
      )}
      {seats.length === 1 && breaks < MOST_BREAKS && <p class="remarks">{t("paused.pace")}</p>}
      {isSeated && table.daily && <p class="remarks">{t("paused.daily")}</p>}
      {isSeated && (
        <Button
          label={t("paused.resume")}
          icon="play"
          look="primary"
          onClick={() => at.send({ type: "resume" })}
        />
      )}
    </Panel>
  );
}
