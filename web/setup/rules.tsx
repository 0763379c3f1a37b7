// How to play, by the rules that are in force.

import { Fragment } from "preact";
import { host } from "../host/host";
import { cornerText, deckSize, isJunior, rankName, ranksOf } from "../model/cards";
import { keyFor, keyLabel } from "../settings/keys";
import { dotted, t } from "../text/text";
import { Cards, type Parent, Sheet, WaitingButton } from "../ui";
import type { Rules } from "../wire/types";
import { changedRules } from "./house-rules";
import { openTable } from "./tables";
import type { Setup } from "./ways";
import "./keys.css";

const TOPICS = {
  spit: ["goal", "play", "layout", "stuck", "slap", "ending"],
  speed: ["goal", "play", "draw", "stuck", "ending"],
};
/** The options that would make the standard text untrue. Each fills the blank of its name. */
const VARYING = ["alternate_colours", "play_equal", "stack_equal", "slap", "one_pile_finish"] as const;

/** The way to a game's tutorial. Junior has none, since the lessons need reading and the whole deck. */
export function LearnButton({ game, ranks = 13 }: Pick<Rules, "game"> & Partial<Rules>) {
  if (isJunior({ ranks }) || !host.canMakeTables) return null;
  return (
    <WaitingButton
      label={t(`tutorial.learn.${game}`)}
      onClick={() => openTable({ tutorial: true, rules: { game } })}
    />
  );
}

/** @param isShared Whether two play on this device. */
export function RulesSheet({ rules, auto, isShared, children }: Setup & Parent & { isShared: boolean }) {
  const { game, target } = rules;
  const clauses = {
    ...Object.fromEntries(VARYING.map((name) => [name, t(`clause.${name}.${rules[name]}`)])),
    wrap: cornerText(rules),
    auto: t(`clause.auto.${game}.${auto}`),
    target: target ? t("clause.target.some", { count: target }) : t("clause.target.none"),
  };
  const topics = [
    [t("options.title"), dotted(...changedRules({ rules, auto }))],
    [t("rules.topic.deck"), deckText(rules)],
    ...TOPICS[game].map((name) => [t(`rules.topic.${name}`), t(`rules.${game}.${name}`, clauses)]),
    [t("rules.topic.controls"), t("rules.controls")],
  ];
  const run = exampleRun(rules);
  const ranks = run.split(" ").map(([rank]) => rankName(rank, rules));
  return (
    <Sheet title={t("rules.of", { game: t(`game.${game}`) })}>
      <div class="example-run" role="img" aria-label={t("rules.run", { ranks: ranks.join(", ") })}>
        <Cards cards={run} junior={isJunior(rules)} />
      </div>
      {children}
      {topics.map(
        ([title, text]) =>
          text && (
            <Fragment key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </Fragment>
          ),
      )}
      <KeyTable rules={rules} sets={isShared ? ["near", "far"] : ["solo"]} />
    </Sheet>
  );
}

/** Empty for the usual deck. */
function deckText(rules: Rules) {
  const count = deckSize(rules);
  const deck = t(isJunior(rules) ? "rules.deck.junior" : "rules.deck.full", { count });
  if (rules.jokers) return `${deck} ${t("rules.jokers")}`;
  return isJunior(rules) ? deck : "";
}

/** Five cards that show what these rules allow: the corner, an equal card, and a leap by way of a joker. */
function exampleRun(rules: Rules) {
  const [lower, highest] = ranksOf(rules).slice(-2);
  const straight = isJunior(rules) || rules.jokers ? "A2345" : "56789";
  const ranks = [...(rules.wrap ? `${lower}${highest}A23` : straight)];
  if (rules.play_equal) ranks.splice(1, 0, ranks[1]);
  const cards = [..."SHCDS"].map((suit, index) => ranks[index] + suit);
  return (rules.jokers ? [...cards.slice(1, 4), "XB", "7S"] : cards).join(" ");
}

/** The keys as this browser has them. */
function KeyTable({ rules: { game, piles }, sets }: { rules: Rules; sets: string[] }) {
  const rows = {
    [t("rules.keys.cards")]: Array.from(
      { length: game === "spit" ? piles : 5 },
      (_, index) => `pile${index}`,
    ),
    [t(`rules.keys.centre.${game}`)]: ["centre0", "centre1"],
    [t(`rules.keys.call.${game}`)]: ["call"],
    ...(game === "spit" && { [t("keys.action.shift")]: ["shift"] }),
    [t("keys.action.read")]: ["read"],
  };
  return (
    <table class="keys listed" aria-label={t("keys.title")}>
      {sets.length > 1 && <KeySets sets={sets} />}
      {Object.entries(rows).map(([label, actions]) => (
        <tr key={label}>
          <th scope="row">{label}</th>
          {sets.map((set) => (
            <td key={set}>
              {actions.map((action) => (
                <kbd key={action} translate={false}>
                  {keyLabel(keyFor(set, action))}
                </kbd>
              ))}
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}

export function KeySets({ sets }: { sets: string[] }) {
  return (
    <tr>
      <td />
      {sets.map((set) => (
        <th key={set} scope="col">
          {t(`keys.set.${set}`)}
        </th>
      ))}
    </tr>
  );
}
