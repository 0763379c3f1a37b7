/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { FamilyParts, Panel } from "./panel.js" */

import { changeGameButton } from "../dialogs/change-game.js";
import { handicapTexts } from "../dialogs/handicaps.js";
import { showInvitation } from "../dialogs/invitation.js";
import { host } from "../host/host.js";
import { cardsLeft } from "../model/cards.js";
import { howItEnded } from "../model/ending.js";
import { winnerText } from "../model/status.js";
import { describeRules } from "../setup/house-rules.js";
import { resultsLink } from "../setup/today.js";
import { t } from "../text/text.js";
import { button, h, row } from "../ui/dom.js";
import { go, link } from "../ui/router.js";
import { ladderSoFar, nextOpponentButton } from "./climb.js";
import { challengeLink, figures } from "./figures.js";
import { podium } from "./podium.js";
import { anotherOpponentButton, seatButtons, whoHasLeft } from "./seats.js";

// A loss by this many cards or points is a close one.
const CLOSE = 3;

/** @typedef {{game: number, hasFigures: boolean}} Showing */

/** @type {WeakMap<TableModel, Showing>} What must outlast a redrawing of the same result. */
const showings = new WeakMap();

/**
 * The end of a game: who won and how, and the way to the next one.
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {FamilyParts} family
 * @returns {Panel}
 */
export function result(model, socket, family) {
  const { send } = socket;
  const { table, names, seats, you } = model;
  const earlier = showings.get(model);
  const showing = earlier?.game === table.game ? earlier : { game: table.game, hasFigures: false };
  showings.set(model, showing);
  const isFull = !table.players.includes(null);
  const asked = you === null ? null : table.players[you]?.rematch;
  const other = you === null ? null : table.players[1 - you];
  const news = !family.next && newsOfPlayers(model);
  const canPlayAgain = seats.length > 0 && isFull && !family.next;
  const isAlone = seats.length > 0 && (!isFull || model.missing >= 0);
  // Match me rises by itself, so there the next opponent is only a second way on.
  const next = nextOpponentButton(model, other?.matches_you ? "" : "primary next-opponent");
  const climbs = next !== null && !other?.matches_you;
  const { game, saved } = table.result ?? {};

  /** @param {"same" | "even"} kind */
  const again = (kind) => {
    const wanted = !isAlone && !table.daily && !climbs && (other?.rematch ?? "same") === kind;
    const pressed = button(
      t(`rematch.${kind}`),
      () => send({ type: "rematch", even: kind === "even" }),
      wanted ? "primary" : "",
    );
    pressed.disabled = asked === kind;
    return pressed;
  };
  const offer = canPlayAgain && table.offer;
  const evening = offer && handicapTexts(offer, names).join(" ");
  const evenOffer =
    offer &&
    h(
      "div",
      { class: "offer" },
      h("p", {}, evening ? t("rematch.closer", { handicaps: evening }) : t("rematch.noHandicap")),
      again("even"),
    );
  // After an easy win, the next opponent is the better way to a closer game.
  const { fold, opener } = figuresFold(showing, [...figures(model), next && evenOffer]);
  return [
    winnerText(model, you),
    !family.champion &&
      podium(model, { isNew: showing !== earlier, hasTally: isFull && !family.scores && !other?.level }),
    ending(model),
    ladderSoFar(model, socket),
    family.champion,
    !family.champion && family.next,
    family.scores,
    family.champion && family.next,
    saved === false &&
      h("p", { class: "warning", role: "status" }, t(game ? "over.notSaved" : "over.neverSaved")),
    table.result?.broken_off && h("p", { class: "remarks" }, t("over.brokenOff")),
    news && h("p", { class: isAlone ? "absence" : "remarks", role: "status" }, news),
    ...nextGame(model),
    !family.next &&
      row(
        table.daily && seats.length > 0 && resultsLink(table.daily, "primary"),
        table.challenge && challengeLink(model),
        climbs && next,
        canPlayAgain && again("same"),
        !climbs && next,
        seats.length > 0 &&
          !isFull &&
          model.offers("seats") &&
          host.isServer &&
          button(t("invite.another"), () => showInvitation(model, socket.id), "primary"),
        anotherOpponentButton(model, isAlone ? "primary" : ""),
        ...seatButtons(model, send),
        button(t("home"), () => go("/")),
      ),
    !next && evenOffer,
    h(
      "div",
      { class: "row aside" },
      opener,
      game && saved && link(`/g/${game}#review`, "button small", t("over.review")),
      changeGameButton(model, send, "small"),
      ...family.buttons,
      family.next && button(t("home"), () => go("/"), "small"),
    ),
    fold,
  ];
}

/**
 * How the game ended, with what score, and by which rules.
 * @param {TableModel} model
 */
function ending({ table, view, names, you }) {
  const { rules, score } = view;
  const winner = view.winner ?? 0;
  const by = table.result?.by ?? "cards";
  const cards_left = [0, 1].map((seat) => cardsLeft(view, seat));
  const points = rules.game === "speed" && rules.target ? score : null;
  const wasClose = points ? points[1 - winner] >= rules.target - CLOSE : cards_left[1 - winner] <= CLOSE;
  const comfort = you === 1 - winner && by === "cards" && t(wasClose ? "over.close" : "over.goodTry");
  const hasHandicap = rules.head_start !== 0 || table.players.some((player) => player?.gap_ms);
  const terms = [
    t(`game.${rules.game}`),
    describeRules({ rules, auto: table.auto }),
    hasHandicap && t("handicap.title"),
  ];
  return h(
    "p",
    { class: "ending" },
    comfort && h("b", {}, `${comfort} `),
    howItEnded({ winner, by, points, cards_left }, names, you),
    h("small", {}, terms.filter(Boolean).join(" · ")),
  );
}

/**
 * Who has gone, or who is waiting for whom.
 * @param {TableModel} model
 */
function newsOfPlayers(model) {
  const { table, names, you, missing } = model;
  if (table.players.includes(null)) return whoHasLeft(model) || t("seat.isFree");
  if (missing >= 0) return t("missing.player", { name: names[missing] });
  if (you === null) return "";
  const wanted = table.players[1 - you]?.rematch;
  const other = { name: names[1 - you] };
  if (wanted) return t(`rematch.wants.${wanted}`, other);
  return table.players[you]?.rematch ? t("prompt.waitingFor", other) : "";
}

/**
 * What will be different in the next game.
 * @param {TableModel} model
 */
function nextGame(model) {
  const { next_rules, players } = model.table;
  const changes = players.flatMap((player, seat) => {
    const name = model.nameOf(player?.successor ?? null);
    return name ? t("over.successor", { name, before: model.names[seat] }) : [];
  });
  if (next_rules) {
    changes.unshift(
      t("over.nextRules", { game: t(`game.${next_rules.rules.game}`), rules: describeRules(next_rules) }),
    );
  }
  return changes.map((text) => h("p", { class: "next-game", role: "status" }, text));
}

/**
 * The figures, hidden, and the button that shows them.
 * @param {Showing} showing
 * @param {Child[]} content
 */
function figuresFold(showing, content) {
  const fold = h("div", { class: "result-figures" }, ...content);
  const opener = button(t("over.figures"), () => open(!showing.hasFigures), "small");
  /** @param {boolean} isOpen */
  function open(isOpen) {
    showing.hasFigures = isOpen;
    fold.hidden = !isOpen;
    opener.setAttribute("aria-expanded", `${isOpen}`);
    fold.scrollIntoView({ block: "nearest" });
  }
  open(showing.hasFigures);
  return { fold, opener };
}
