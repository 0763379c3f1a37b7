import { useState } from "preact/hooks";
import { settings } from "../../settings/settings";
import { noteSeeking, searchTrouble, seek } from "../../setup/quick-match";
import { openTable } from "../../setup/tables";
import { dotted, t } from "../../text/text";
import { Button, Dots, goHome, Notice, useLifetime, WaitingButton, Warning } from "../../ui";

export function Queue() {
  const [game] = useState(settings.rules.game);
  useLifetime(() => seek(game));
  return (
    <Notice title={t("queue.title")} cards="9C TH JS">
      <p>{dotted(t(`game.${game}`), t("options.standard"))}</p>
      <Dots />
      <Warning role="status">{searchTrouble.value}</Warning>
      <WaitingButton
        label={t("queue.computer")}
        look="primary"
        onClick={() => openTable({ rules: { game } }).then(noteSeeking)}
      />
      <p class="remarks">{t("queue.computer.about")}</p>
      <Button label={t("queue.leave")} onClick={goHome} />
    </Notice>
  );
}
