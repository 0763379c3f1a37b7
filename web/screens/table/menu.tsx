import { showSettings } from "../../setup/settings";
import { t } from "../../text/text";
import { Button } from "../../ui/button";
import { askFirst, closeDialog, openDialog, Sheet } from "../../ui/dialog";
import { goHome } from "../../ui/router";
import type { Props } from "./at-table";
import { ChangeGameButton, PlayersButton } from "./changes";
import { showPeople } from "./family/people";
import { InviteButton } from "./invitation";
import { StandButton } from "./panels/seats";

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
      <Button look="primary" onClick={closeDialog}>
        {t("menu.back")}
      </Button>
      {model.offers("seats") && !table.tutorial && <InviteButton at={at} />}
      {model.offers("turns") && isOnline && (
        <Button onClick={() => showPeople(at)}>{t("people.title")}</Button>
      )}
      {isSeated && <PlayersButton at={at} />}
      {isSeated && model.isBetweenGames && (
        <>
          <ChangeGameButton at={at} />
          <StandButton at={at} />
        </>
      )}
      <Button onClick={showSettings}>{t("settings.title")}</Button>
      {isPlaying &&
        seats.map((seat) => (
          <Button key={seat} onClick={() => resign(seat)}>
            {you === null ? t("resign.named", { name: names[seat] }) : t("resign")}
          </Button>
        ))}
      <Button onClick={isPlaying && model.sharesTable ? () => openDialog(<Leaving at={at} />) : goHome}>
        {t("menu.leave")}
      </Button>
    </Sheet>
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
      <Button onClick={resign}>{t("leave.resign")}</Button>
      {mayReturn && <Button onClick={goHome}>{t("leave.later")}</Button>}
      <Button look="primary" onClick={closeDialog}>
        {t("menu.back")}
      </Button>
    </Sheet>
  );
}
