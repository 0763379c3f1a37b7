import { useState } from "preact/hooks";
import { settings } from "../../settings/settings";
import { noteSeeking, searchTrouble, seek } from "../../setup/quick-match";
import { openTable } from "../../setup/tables";
import { dotted, t } from "../../text/text";
import { Button, WaitingButton } from "../../ui/button";
import { useLifetime } from "../../ui/hooks";
import { Notice } from "../../ui/notice";
import { Dots } from "../../ui/pictures";
import { goHome } from "../../ui/router";

export function Queue() {
  const [game] = useState(settings.rules.game);
  useLifetime(() => seek(game));
  return (
    <Notice title={t("queue.title")} cards="9C TH JS">
      <p>{dotted(t(`game.${game}`), t("options.standard"))}</p>
      <Dots />
      <p class="warning" role="status">
        {searchTrouble.value}
      </p>
      <WaitingButton look="primary" onClick={() => openTable({ rules: { game } }).then(noteSeeking)}>
        {t("queue.computer")}
      </WaitingButton>
      <p class="remarks">{t("queue.computer.about")}</p>
      <Button onClick={goHome}>{t("queue.leave")}</Button>
    </Notice>
  );
}
