// Speaks the table to a screen reader. Suits don't matter in these games, so a card is just its
// rank, with its colour where the rules need that: short enough to keep up with play.

import { placesOf } from "../../board/places";
import { faceAt, isJoker, nameByColour, rankName } from "../../model/cards";
import type { TableModel } from "../../model/table-model";
import { t } from "../../text/text";
import type { View } from "../../wire/types";

export class Announcer {
  #region: HTMLElement | null = null;
  #model: TableModel;

  /** The region should be assertive, since news of a card that has been covered since is worse than none. */
  readonly speakIn = (region: HTMLElement | null) => {
    this.#region = region;
  };

  constructor(model: TableModel, lifetime: AbortSignal) {
    this.#model = model;
    model.subscribe((change) => change.type === "state" && this.#announceChanges(change.before), lifetime);
  }

  #announceChanges(before: View) {
    const { view } = this.#model.state;
    if (view.phase !== "play") return;
    const news = [0, 1].filter((pile) => view.centre[pile].at(-1) !== before.centre[pile].at(-1));
    const parts = news.map((pile) => this.#centre(view, pile));
    for (const seat of this.#model.seats) {
      for (const source of [0, 1, 2, 3, 4]) {
        const card = faceAt(view, seat, source);
        if (!card || card === faceAt(before, seat, source)) continue;
        parts.push(t("say.own", { number: source + 1, card: this.#short(card) }));
      }
    }
    this.#say(parts);
  }

  readOut(seat: number) {
    const { view } = this.#model;
    const own = [...placesOf(view)].filter(([name]) => name.startsWith(`pile-${seat}`));
    const cards = own.map(([, { faces, size }]) => {
      const top = faces.at(-1);
      return top ? this.#short(top) : t(size ? "place.faceDown" : "say.empty");
    });
    const sizes = t("say.sizes", { left: view.centre[0].length, right: view.centre[1].length });
    const centre = view.phase === "slap" ? [sizes] : [0, 1].map((pile) => this.#centre(view, pile));
    this.#say([...centre, t("say.yours", { cards: cards.join(", ") })]);
  }

  #centre(view: View, pile: number) {
    const top = view.centre[pile].at(-1);
    return t(`say.centre.${pile}`, { card: top ? this.#short(top) : t("say.empty") });
  }

  #short(card: string) {
    const { rules } = this.#model.view;
    return rules.alternate_colours && !isJoker(card) ? nameByColour(card, rules) : rankName(card[0], rules);
  }

  #say(parts: string[]) {
    // A new element, so that the same words are spoken again when they are asked for again.
    if (parts.length)
      this.#region?.replaceChildren(
        Object.assign(document.createElement("span"), { textContent: parts.join(". ") }),
      );
  }
}
