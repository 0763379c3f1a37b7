import { type ReadonlySignal, useComputed } from "@preact/signals";
import { seatFaces } from "../../model/names";
import { leadText, progress } from "../../model/race";
import type { TableModel } from "../../model/table-model";
import { plain } from "../../text/text";
import { Portrait, Zone } from "../../ui";
import type { View } from "../../wire/types";
import "./race-bar.css";

type RaceProps = { model: TableModel; view: ReadonlySignal<View> };

/** Two lanes to a finish line, with each player's face as far along as they have come. */
export function RaceBar({ model, view }: RaceProps) {
  const near = model.seats[0] ?? 0;
  const lead = useComputed(() => plain(leadText(view.value, model.names, model.you)));
  return (
    <Zone name="race" look="race" role="img" aria-label={lead}>
      <Lane model={model} view={view} seat={1 - near} look="lane far" />
      <Lane model={model} view={view} seat={near} look="lane" />
    </Zone>
  );
}

function Lane({ model, view, seat, look }: RaceProps & { seat: number; look: string }) {
  const style = useComputed(
    () => `transform: translateX(${Math.round((progress(view.value, seat) - 1) * 1000) / 10}%)`,
  );
  return (
    <span class={look} data-lane={seat}>
      <span class="runner" style={style}>
        <Portrait face={seatFaces(model.table)[seat]} name={model.names[seat]} />
      </span>
    </span>
  );
}
