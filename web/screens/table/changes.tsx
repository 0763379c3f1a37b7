// What can be changed at a table: who sits in this screen's seats, the game, and the handicaps.

import { useSignal } from "@preact/signals";
import { host } from "../../host/host";
import { isJunior } from "../../model/cards";
import { hasSay, hasSayInTurns, isUpNext } from "../../model/company";
import { shownName } from "../../settings/players";
import { settings } from "../../settings/settings";
import { rulesToSend } from "../../setup/house-rules";
import { levelToAskFor } from "../../setup/opponent";
import { showPlayerChoice } from "../../setup/player-choice";
import { checkHouseRules, GameChoice, HouseRules, SERIES_WINS, SeriesSwitch } from "../../setup/rules-form";
import { openTable } from "../../setup/tables";
import type { Setup } from "../../setup/ways";
import { t } from "../../text/text";
import { Button, closeDialog, Field, Name, openDialog, Select, Sheet, toast, useLifetime } from "../../ui";
import type { AtTable, ButtonProps, Props } from "./at-table";
import { askBeforeRestart } from "./family/turns";
import "./changes.css";

const HEAD_STARTS = { 2: "nudge", 4: "boost", 7: "lead", 10: "rocket" };
const GAPS_MS = { 700: "stroll", 1400: "tortoise", 2500: "snail" };

/** Choose who sits in this screen's seats. */
export function showSeatChoice({ model, send, keyOf }: AtTable) {
  const { seats } = model;
  const seated = (index: number) => model.table.players[seats[index]];
  function choose(index: number, player: string) {
    send({ type: "rename", seat: seats[index], player, name: settings.players[player] });
    const isBack = player === keyOf(seated(index)?.member);
    if (model.table.phase === "playing" && !isBack) toast(t("players.nextGame", { name: shownName(player) }));
  }
  showPlayerChoice(
    seats.map((_, index) => keyOf(seated(index)?.successor ?? seated(index)?.member)),
    choose,
  );
}

/** The rules of the coming game. */
export function nextSetup({ model: { table, view } }: AtTable): Setup {
  return table.next_rules ?? { rules: view.rules, auto: table.auto };
}

export function ChangeGameButton({ at, look }: ButtonProps) {
  const { seats, table } = at.model;
  const mayChange =
    (seats.length > 0 || table.yours.some((id) => isUpNext(table, id))) && at.model.offers("rules");
  return mayChange ? (
    <Button label={t("terms.game")} look={look} onClick={() => openDialog(<ChangeGame at={at} />)} />
  ) : null;
}

/** The first screen's form. Nothing is sent until it is confirmed, since each change deals anew. */
function ChangeGame({ at }: Props) {
  const setup = useSignal(nextSetup(at));
  const form = { ...setup.value, onChange: (changed: Setup) => (setup.value = changed) };
  const { table, view } = at.model;
  const isSeries = table.format === "first_to";
  const offersSeries = at.model.offers("turns") && table.format !== "round_robin" && hasSayInTurns(at.model);
  // Null until it is touched, so that a series which the other player has just begun is left alone.
  const wantsSeries = useSignal<boolean | null>(null);
  function confirm() {
    if (!checkHouseRules()) return;
    closeDialog();
    const wish = { rules: rulesToSend(form.rules), auto: form.auto };
    const [own, computer] = table.players;
    if (computer?.level && table.phase === "setup" && isJunior(form.rules) !== isJunior(view.rules)) {
      // A table keeps the opponent whom it was made with, and Junior has its own choice of one.
      const level = levelToAskFor(form.rules, at.keyOf(own?.member));
      if (host.canMakeTables && (level || !computer.matches_you))
        return openTable({ ...wish, opponent: "computer", level });
    }
    const sendRules = () => at.send({ type: "rules", ...wish });
    // Any format that is sent starts afresh.
    if (!offersSeries || wantsSeries.value !== !isSeries) return sendRules();
    askBeforeRestart(table, () => {
      at.send({ type: "format", format: isSeries ? "winner_stays" : "first_to", wins: SERIES_WINS });
      sendRules();
    });
  }
  return (
    <Sheet title={t("terms.game")} look="stack">
      <GameChoice {...form} />
      {offersSeries && (
        <SeriesSwitch
          wins={table.contest?.wins_needed ?? undefined}
          value={wantsSeries.value ?? isSeries}
          onChange={(wanted) => (wantsSeries.value = wanted)}
        />
      )}
      <HouseRules {...form} level={table.players.find((player) => player?.level)?.level} />
      <div class="stack in-reach">
        <Button label={t("terms.game.confirm")} look="primary" onClick={confirm} />
      </div>
    </Sheet>
  );
}

export function HandicapButton({ at, look }: ButtonProps) {
  const { model } = at;
  const { phase, players } = model.table;
  return phase === "setup" && hasSay(model) && model.offers("handicap") && !players.includes(null) ? (
    <Button label={t("handicap.title")} look={look} onClick={() => openDialog(<Handicaps at={at} />)} />
  ) : null;
}

function Handicaps({ at: { model, send } }: Props) {
  const { phase, players } = model.table;
  useLifetime(() => {
    if (phase === "setup") return;
    closeDialog();
    toast(t("handicap.tooLate"));
  }, [phase]);
  return (
    <Sheet title={t("handicap.title")}>
      <p>{t("handicap.help")}</p>
      <p class="remarks">{t(`handicap.advice.${model.view.rules.game}`)}</p>
      {[0, 1].map((seat) => (
        <div key={seat} class="handicaps">
          <h3>
            <Name>{model.names[seat]}</Name>
          </h3>
          <Size
            label={t("option.head_start")}
            names={HEAD_STARTS}
            amount={(count) => t("count.cards", { count })}
            value={players[seat]?.head_start}
            onChange={(head_start) => send({ type: "handicap", seat, head_start })}
          />
          <Size
            label={t("handicap.gap")}
            names={GAPS_MS}
            amount={(ms) => t("count.seconds", { seconds: ms / 1000 })}
            value={players[seat]?.gap_ms}
            onChange={(gap_ms) => send({ type: "handicap", seat, gap_ms })}
          />
        </div>
      ))}
    </Sheet>
  );
}

type SizeProps = {
  label: string;
  names: Record<number, string>;
  amount: (size: number) => string;
  value?: number;
  onChange: (size: number) => void;
};

/** The named sizes of a handicap, and the present one if it has no name. */
function Size({ label, names, amount, value = 0, onChange }: SizeProps) {
  const sizes = [...new Set([0, value, ...Object.keys(names).map(Number)])].sort((a, b) => a - b);
  const words = (size: number) =>
    names[size] ? `${t(`handicap.size.${names[size]}`)} (${amount(size)})` : amount(size);
  return (
    <Field label={label}>
      <Select
        choices={sizes.map((size) => [size, size ? words(size) : t("handicap.none")])}
        value={value}
        onChange={onChange}
      />
    </Field>
  );
}
