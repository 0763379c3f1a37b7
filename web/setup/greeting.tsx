// What a newcomer meets: the game's one rule, and the question of their name. Neither is in the way of playing.

import { batch, signal } from "@preact/signals";
import { faceOf, isUnnamed, keepFace } from "../settings/faces";
import { shownName } from "../settings/players";
import { t } from "../text/text";
import { Cards, Icon, IconButton, Portrait, Warning } from "../ui";
import { LONGEST_NAME } from "../wire/constants";
import { giveName, sendName, showIntroduction } from "./naming";
import "./greeting.css";

/** A six and an eight both go on a seven, whatever the house rules. A bare chevron would read as "greater than". */
export function OneRule({ junior }: { junior?: boolean }) {
  return (
    <div class="rule-picture">
      <span aria-hidden="true">
        <Cards cards="6C" junior={junior} />
        <Icon name="arrow" />
        <Cards cards="7H" junior={junior} />
        <Icon name="arrow" />
        <Cards cards="8S" junior={junior} />
      </span>
      <p>{t("greeting.rule")}</p>
    </div>
  );
}

/** What has been typed outlasts its field, which moves as a table's panels come and go. */
const draft = signal({ player: "", typed: "", fault: "" });

function draftOf(player: string) {
  return draft.value.player === player ? draft.value : { player, typed: "", fault: "" };
}

/** Take what has been typed, or else the offered name. Returns whether the player is named now. */
export function answerName(player: string) {
  if (!isUnnamed(player)) return true;
  const { typed } = draftOf(player);
  batch(() => {
    if (!typed.trim()) keepFace(player);
    else draft.value = { player, typed, fault: giveName(player, typed, faceOf(player)) };
  });
  if (isUnnamed(player)) return false;
  sendName(player);
  return true;
}

/** Whoever types their name and goes straight on has answered too. Returns false if the name won't do. */
export function keepTypedName(player: string) {
  return !draftOf(player).typed.trim() || answerName(player);
}

export function NameField({ player }: { player: string }) {
  const { typed, fault } = draftOf(player);
  return (
    <div class="name-field">
      <label>
        {t("greeting.name")}
        <input
          type="text"
          dir="auto"
          autocomplete="off"
          autocapitalize="words"
          enterkeyhint="done"
          maxLength={LONGEST_NAME}
          placeholder={shownName(player)}
          value={typed}
          onInput={({ currentTarget }) => (draft.value = { player, typed: currentTarget.value, fault: "" })}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && answerName(player)}
        />
      </label>
      <Warning>{fault}</Warning>
    </div>
  );
}

export function NameAndFace({ player }: { player: string }) {
  const chooseFace = () => keepTypedName(player) && showIntroduction(player);
  return (
    <div class="name-and-face">
      <IconButton label={t("greeting.face")} onClick={chooseFace}>
        <Portrait face={faceOf(player)} />
        <Icon name="edit" />
      </IconButton>
      <NameField player={player} />
      <IconButton icon="tick" look="primary" label={t("greeting.done")} onClick={() => answerName(player)} />
    </div>
  );
}
