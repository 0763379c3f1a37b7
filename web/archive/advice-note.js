// The coach's note under a replay, and the better move that it draws on the table.

/** @import { Board } from "../board/board.js" */
/** @import { Choice, View } from "../wire/types.js" */
/** @import { Scene } from "./scenes.js" */
import { faceAt } from "../model/cards.js";
import { t } from "../text/text.js";
import { fill, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { choiceInWords } from "./choices.js";

/** It stays open while the next moves are stepped through, so that the table keeps its size. */
export class AdviceNote {
  element = h("div", { class: "paper advice", role: "status", hidden: true });
  /** @type {Scene["costly"]} */
  #costly;
  #board;
  #names;
  #closer;

  /**
   * @param {Board} board
   * @param {string[]} names
   * @param {() => void} onClose
   */
  constructor(board, names, onClose) {
    this.#board = board;
    this.#names = names;
    this.#closer = iconButton("close", t("close"), () => {
      this.tell(undefined);
      onClose();
    });
  }

  /** @param {Scene["costly"]} costly With none, the note is put away. */
  tell(costly) {
    this.#costly = costly;
    this.element.hidden = !costly;
    if (costly) fill(this.element, choiceInWords(costly.choice, this.#names[costly.seat]), this.#closer);
  }

  /**
   * Draw the better move if this is the note's scene, and say whether it is.
   * @param {Scene} scene
   */
  draw({ costly, view }) {
    this.#board.point([]);
    this.#board.highlight({ hinted: [], aimed: [] });
    this.#board.showTakes([]);
    if (!costly || costly !== this.#costly) return false;
    if (costly.choice.reason === "bigger_pile") this.#drawSlap(costly.choice);
    else this.#drawPlay(costly.choice, costly.seat, view);
    return true;
  }

  /** @param {Choice} choice */
  #drawSlap({ better, piles }) {
    this.#board.highlight({ hinted: [`centre-${better.at(-1)}`] });
    this.#board.showTakes(piles.map((count, pile) => ({ seat: 0, pile, count, summary: [] })));
  }

  /**
   * @param {Choice} choice
   * @param {number} seat
   * @param {View} view
   */
  #drawPlay({ better, better_card, run }, seat, view) {
    const [, source, pile] = better.split(" ");
    const from = `pile-${seat}-${source}`;
    const following = run.filter((card) => card !== better_card);
    const inRun = [0, 1].flatMap((owner) =>
      [0, 1, 2, 3, 4]
        .filter((index) => following.includes(faceAt(view, owner, index) ?? ""))
        .map((index) => `pile-${owner}-${index}`),
    );
    this.#board.point([{ from, to: `centre-${pile}` }]);
    this.#board.highlight({ hinted: [from], aimed: inRun });
  }
}
