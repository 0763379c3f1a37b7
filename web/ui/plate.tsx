import { type ReadonlySignal, useComputed } from "@preact/signals";
import { cardsLeft } from "../model/cards";
import type { Mood } from "../model/mood";
import { dotted, t } from "../text/text";
import type { View } from "../wire/types";
import { Zone } from "./board-view";
import { NameTag } from "./names";
import { Icon, Portrait } from "./pictures";
import "./plate.css";

type PlateProps = {
  seat: number;
  isFar: boolean;
  names: string[];
  view: ReadonlySignal<View>;
  face?: string;
  mood?: ReadonlySignal<Mood>;
  notes?: string;
  hasHelp?: boolean;
};

/** A player's name on the table, and how they stand. */
export function Plate({ seat, isFar, names, view, face, mood, notes, hasHelp }: PlateProps) {
  const hasCalled = useComputed(() => view.value.called[seat]).value;
  const standing = useComputed(() => {
    const { rules, score } = view.value;
    const points = rules.game === "speed" && rules.target && t("count.points", { count: score[seat] });
    return dotted(t("count.cards", { count: cardsLeft(view.value, seat) }), points);
  });
  return (
    <Zone name={`plate-${seat}`} look={hasCalled ? "plate called" : "plate"} isFar={isFar}>
      <div class="plate-name">
        {face && <Portrait face={face} name={names[seat]} mood={mood} />}
        <NameTag name={names[seat]} beside={names} />
      </div>
      <span>
        {hasHelp && (
          <span class="helped" role="img" aria-label={t("help.on")} title={t("help.on")}>
            <Icon name="bulb" />
          </span>
        )}
        {standing}
      </span>
      <small>{notes}</small>
    </Zone>
  );
}
