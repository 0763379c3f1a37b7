import { LearnButton, RulesSheet } from "../../setup/rules";
import { showSettings } from "../../setup/settings";
import { t } from "../../text/text";
import { askFirst, Button, closeDialog, goHome, openDialog, Row, Sheet } from "../../ui";
import type { Props } from "./at-table";
import { ChangeGameButton, HandicapButton, showSeatChoice } from "./changes";
import { showPeople } from "./family/people";
import { HelpSwitches } from "./help";
import { InviteButton } from "./invitation";

export function Menu({ at }: Props) {
  const { model } = at;
  const { seats, table, you, names } = model;
  const isOnline = model.connection === "online";
  const isSeated = seats.length > 0 && isOnline;
  const isPlaying = isSeated && table.phase === "playing" && !table.tutorial;
  const resign = (seat: number) =>
    askFirst(
      {
        label: t("resign"),
        consequence: t("resign.sure", { name: names[1 - seat] }),
        act: () => at.send({ type: "resign", seat }),
      },
      { title: t("resign.title"), cancel: t("menu.back") },
    );
  return (
    <Sheet title={t("menu")} look="stack">
      <Button label={t("menu.back")} icon="play" look="primary" onClick={closeDialog} />
      {model.offers("seats") && !table.tutorial && <InviteButton at={at} />}
      {isOnline && (isSeated || model.offers("turns")) && (
        <Button
          label={t("people.title")}
          onClick={() => (model.offers("turns") ? showPeople(at) : showSeatChoice(at))}
        />
      )}
      {isSeated && model.isBetweenGames && <ChangeGameButton at={at} />}
      {isOnline && <HandicapButton at={at} />}
      {isOnline && model.offers("handicap") && <HelpSwitches at={at} />}
      <Button label={t("rules.title")} onClick={() => openDialog(<Rules at={at} />)} />
      <Button label={t("settings.title")} onClick={showSettings} />
      {isPlaying &&
        seats.map((seat) => (
          <Button
            key={seat}
            label={you === null ? t("resign.named", { name: names[seat] }) : t("resign")}
            onClick={() => resign(seat)}
          />
        ))}
      <Button
        label={t("menu.leave")}
        onClick={isPlaying && model.sharesTable ? () => openDialog(<Leaving at={at} />) : goHome}
      />
    </Sheet>
  );
}

function Rules({ at: { model } }: Props) {
  const { table, view, seats } = model;
  return (
    <RulesSheet rules={view.rules} auto={table.auto} isShared={seats.length === 2}>
      <Row>{table.opponent === "computer" && !table.tutorial && <LearnButton {...view.rules} />}</Row>
    </RulesSheet>
  );
}

function Leaving({ at }: Props) {
  const { model } = at;
  const mayReturn = model.offers("pause");
  function resign() {
    at.leave();
    goHome();
  }
  return (
    <Sheet title={t("leave.title")} look="stack">
      <p>{t(mayReturn ? "leave.orLater" : "resign.sure", { name: model.names[1 - model.seats[0]] })}</p>
      <Button label={t("leave.resign")} onClick={resign} />
      {mayReturn && <Button label={t("leave.later")} onClick={goHome} />}
      <Button label={t("menu.back")} look="primary" onClick={closeDialog} />
    </Sheet>
  );
}
