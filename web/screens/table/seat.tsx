// What lies before each seat beside its cards: its name, its prompt, its call and its slap pads.

import { useComputed, useSignal } from "@preact/signals";
import { levelText } from "../../model/ladder";
import { type Mood, nextMood } from "../../model/mood";
import { seatFaces } from "../../model/names";
import type { TableModel } from "../../model/table-model";
import { watch } from "../../platform/lifetime";
import { settings } from "../../settings/settings";
import { dotted, t } from "../../text/text";
import { Icon, Plate, Portrait, useLifetime, Zone } from "../../ui";
import { useTicks } from "./clock";
import { keyOfAction, type Play } from "./play";
import { promptFor } from "./prompt";
import "./seat.css";

type SeatProps = { play: Play; seat: number; isFar: boolean };

export function Seat({ play, seat }: Omit<SeatProps, "isFar">) {
  const { model } = play.at;
  const { seats, names, table } = model;
  const place = { seat, isFar: seat !== (seats[0] ?? 0) };
  const notes = useComputed(() => notesOn(model, seat)).value;
  const mood = useMood(model, seat);
  return (
    <>
      <Plate
        {...place}
        names={names}
        view={play.pacer.view}
        face={seatFaces(table)[seat]}
        mood={mood}
        notes={notes}
        hasHelp={model.hasHelp(seat)}
      />
      {(seats.includes(seat) || !place.isFar) && <Prompt play={play} {...place} />}
      {seats.includes(seat) && <Controls play={play} {...place} />}
    </>
  );
}

/** It follows only what the host has confirmed, so a card that slides back changes no face. */
function useMood(model: TableModel, seat: number) {
  const mood = useSignal<Mood>("calm");
  useLifetime((lifetime) =>
    watch(() => {
      mood.value = model.table.players[seat]?.level ? nextMood(mood.peek(), model.state, seat) : "calm";
    }, lifetime),
  );
  return mood;
}

function notesOn({ table, pulse, seats }: TableModel, seat: number) {
  const player = table.players[seat];
  if (!player || table.tutorial) return "";
  const isRemote = pulse && !player.level && seats.length < 2;
  return dotted(
    player.level && (player.matches_you ? t("level.matching") : levelText(player.level)),
    player.bot && t("name.bot"),
    isRemote &&
      (settings.latency || pulse.lines[seat] !== "good") &&
      t("latency.roundTrip", { ms: pulse.rtt_ms[seat] }),
    player.head_start && t("handicap.headStart.short", { count: player.head_start }),
    player.gap_ms && t("handicap.gap.short", { seconds: player.gap_ms / 1000 }),
  );
}

function Prompt({ play: { at, pacer, inputs, nudges, isJunior }, seat, isFar }: SeatProps) {
  const ticks = useTicks(at.model);
  const prompt = useComputed(() => {
    ticks.value;
    return promptFor(at.model, pacer, inputs.get(seat), nudges.get(seat));
  });
  const words = useComputed(() => prompt.value[0]).value;
  const tone = useComputed(() => prompt.value[1]);
  const awaitedFace = useComputed(() => {
    const { view, seats, table, awaited } = at.model;
    const isWaiting =
      view.called[seat] ||
      view.chooser === 1 - seat ||
      awaited >= 0 ||
      nudges.get(seat)?.need.value === "wait";
    const isShown = isJunior && seats.includes(seat) && !pacer.outcome.value && tone.value === "news";
    return isShown && isWaiting && seatFaces(table)[1 - seat];
  }).value;
  return (
    <Zone name={`prompt-${seat}`} look="prompt" isFar={isFar} role="status" data-tone={tone.value}>
      <span>
        {awaitedFace && (
          <>
            <Icon name="wait" />
            <Portrait face={awaitedFace} />
          </>
        )}
        {words}
      </span>
    </Zone>
  );
}

/** Their presses are read by `input/`, along with those of the cards. */
function Controls({ play: { at, pacer, game, isJunior }, seat, isFar }: SeatProps) {
  const { model } = at;
  const isShared = model.seats.length === 2;
  const hasPads = useComputed(() => {
    const showsSlap = pacer.unskippable.value && pacer.outcome.value?.view.phase === "slap";
    return isShared && (model.isPicking(seat) || showsSlap);
  }).value;
  const isOff = useComputed(() => !model.allows(seat, "spit") || pacer.unskippable.value).value;
  const key = (action: string) => (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a key's label takes no focus.
    <kbd aria-hidden="true" translate={false}>
      {keyOfAction(model.seats, seat, action)}
    </kbd>
  );
  return (
    <Zone name={`call-${seat}`} look="controls" isFar={isFar}>
      <button
        type="button"
        class="call"
        data-action="spit"
        data-seat={seat}
        hidden={hasPads}
        aria-disabled={isOff}
      >
        {isJunior && <Icon name="play" />}
        {t(`call.${game}`)}
        {key("call")}
      </button>
      {isShared &&
        [0, 1].map((pile) => (
          <button
            key={pile}
            type="button"
            class="pad"
            data-action="slap"
            data-seat={seat}
            data-pile={pile}
            hidden={!hasPads}
            aria-label={t(`place.centre.${pile}`)}
          >
            <Icon name="hand" />
            {key(`centre${pile}`)}
          </button>
        ))}
    </Zone>
  );
}
