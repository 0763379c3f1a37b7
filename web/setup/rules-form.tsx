// The form for the game and its options. The first screen and the table share it.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { deckSize, isJunior } from "../model/cards";
import { remember, settings } from "../settings/settings";
import { dotted, t } from "../text/text";
import { Choices, Field, Fold, Icon, NumberField, Select, Toggle, Warning } from "../ui";
import { OPTION_VALUES } from "../wire/constants";
import type { Rules } from "../wire/types";
import { describeRules } from "./house-rules";
import { typicalMinutes } from "./lengths";
import { WayPicture } from "./way-picture";
import { extrasOf, optionsOf, type Setup, setupOf, WAYS_OF, withGame } from "./ways";
import "./rules-form.css";

type FormProps = Setup & { onChange: (setup: Setup) => void };

export function GameChoice({ rules, auto, onChange }: FormProps) {
  return (
    <Choices
      label={t("home.game")}
      choices={OPTION_VALUES.game.map((game) => [
        game,
        <>
          <b>
            <Icon name={game} />
            {t(`game.${game}`)}
          </b>
          <small>{t(`game.${game}.about`)}</small>
        </>,
      ])}
      value={rules.game}
      onChange={(game) => onChange(withGame({ rules, auto }, game))}
    />
  );
}

export const SERIES_WINS = 2;

type SeriesProps = { wins?: number; value: boolean; onChange: (isOn: boolean) => void };

export function SeriesSwitch({ wins = SERIES_WINS, ...rest }: SeriesProps) {
  return (
    <Toggle
      label={t("turns.series", { count: wins })}
      help={t("turns.bestOf", { count: 2 * wins - 1 })}
      {...rest}
    />
  );
}

/** The named ways to play, and the single options folded away below them. */
export function HouseRules({ rules, auto, level, onChange }: FormProps & { level?: number | null }) {
  const { game } = rules;
  const isOwn = extrasOf({ rules, auto }).length > 0;
  // The fold never closes by itself, since a changed option may happen to make a named way.
  const hasBeenOwn = useRef(false);
  hasBeenOwn.current ||= isOwn;
  // A chosen way makes the fields anew, so that nothing half typed is left in them.
  const waysChosen = useSignal(0);
  const offered = new Map<string, Setup>(WAYS_OF[game].map((way) => [way, setupOf(game, way)]));
  const earlier = withGame(settings.earlier, game);
  if (extrasOf(earlier).length > 0) offered.set("earlier", earlier);
  const chosen = [...offered].find(([, setup]) => describeRules(setup) === describeRules({ rules, auto }));
  function choose(name: string) {
    waysChosen.value++;
    // A parent who lends the phone for Junior must get their own rules back.
    if (!chosen) remember({ earlier: { rules, auto } });
    onChange(offered.get(name) ?? earlier);
  }
  const title = (
    <span>
      {t("options.own")}
      {isOwn && <small>{summaryOf({ rules, auto }, level)}</small>}
    </span>
  );
  return (
    <div class="house-rules">
      <Choices
        label={t("options.title")}
        choices={[...offered].map(([name, setup]) => [
          name,
          <>
            <WayPicture rules={setup.rules} />
            <span>
              <b>{t(`way.${name}`)}</b>
              <small>{name === "earlier" ? describeRules(setup) : t(`way.${name}.${game}`)}</small>
              <small class="length">{lengthOf(setup.rules, level)}</small>
            </span>
          </>,
        ])}
        value={chosen?.[0] ?? ""}
        onChange={choose}
      />
      <Fold title={title} isOpen={hasBeenOwn.current}>
        <Warning role="status">{game === "spit" && rules.piles === 4 && t("options.longGame")}</Warning>
        {optionsOf(game).map((name) => (
          <Option
            key={`${name} ${waysChosen.value}`}
            name={name}
            rules={rules}
            onChange={(value) => onChange({ rules: { ...rules, [name]: value }, auto })}
          />
        ))}
        <Toggle
          label={t(`option.auto.${game}`)}
          value={auto}
          onChange={(auto) => onChange({ rules, auto })}
        />
      </Fold>
    </div>
  );
}

/** @param level The computer's, if it is the opponent. */
export function summaryOf(setup: Setup, level?: number | null) {
  return dotted(describeRules(setup), lengthOf(setup.rules, level));
}

function lengthOf(rules: Rules, level?: number | null) {
  return t("options.length", { count: typicalMinutes(rules, level) });
}

/** Whether every field of the house rules can be used. If one can't, the player is taken to it. */
export function checkHouseRules() {
  const wrong = document.querySelector<HTMLElement>(".house-rules input:invalid");
  wrong?.closest("details")?.toggleAttribute("open", true);
  wrong?.focus();
  wrong?.scrollIntoView({ block: "center" });
  return !wrong;
}

function Option({
  name,
  rules,
  onChange,
}: {
  name: Exclude<keyof Rules, "game">;
  rules: Rules;
  onChange: (value: boolean | number) => void;
}) {
  const value = rules[name];
  const halfDeck = deckSize(rules) / 2;
  const words =
    name === "wrap" && isJunior(rules)
      ? { label: t("option.wrap.junior"), help: t("option.wrap.junior.help") }
      : {
          label: t(`option.${name}`),
          // In Speed, half the deck makes a player's cards, a side pile and the first card to flip.
          help: t(`option.${name}.help`, { more: halfDeck - 6, fewer: halfDeck - 11 }),
        };
  if (typeof value === "boolean") return <Toggle {...words} value={value} onChange={onChange} />;
  const allowed = OPTION_VALUES[name];
  if ("min" in allowed) return <NumberField {...words} {...allowed} value={value} onChange={onChange} />;
  return (
    <Field {...words}>
      <Select choices={allowed.map((size) => [Number(size), `${size}`])} value={value} onChange={onChange} />
    </Field>
  );
}
