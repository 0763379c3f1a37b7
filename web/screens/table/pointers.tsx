// What the table shows in place of words, in a first game, in Junior and with help: a finger where to press, and
// on each centre pile the ranks that it takes.

import { useComputed } from "@preact/signals";
import { rankLabel } from "../../model/cards";
import { ranksOn } from "../../model/predict";
import { Icon, Zone } from "../../ui";
import { type Play, smallerPiles } from "./play";
import "./pointers.css";

const FINGER =
  "M8.6 14V3.8a1.9 1.9 0 0 1 3.8 0V9.5l5.4 1.1q2.7.7 2.3 3.3l-.8 4.6q-.7 3.5-4 3.5h-3.6q-1.9 0-3-1.5L4.3 14.7c-1.2-1.8 1-3.4 2.5-2z";

const EVERY_NUMBER = "1 2 3 4 5 6 7 8 9 10";

type Side = { play: Play; isFar: boolean };

export function Pointers({ play }: { play: Play }) {
  const { seats } = play.at.model;
  const sides = seats.length === 2 ? [false, true] : [false];
  return (
    <>
      {sides.map((isFar) =>
        [0, 1].map((pile) => <Wanted key={pile} play={play} pile={pile} isFar={isFar} />),
      )}
      {seats.map((seat) => (
        <Finger key={seat} play={play} seat={seat} isFar={seat !== seats[0]} />
      ))}
      <DeadDeal play={play} />
    </>
  );
}

function Finger({ play, seat, isFar }: Side & { seat: number }) {
  const target = useComputed(() => targetOf(play, seat)).value;
  return target ? (
    <Zone key={target} name={target} look="finger" isFar={isFar} data-finger={target} aria-hidden="true">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={FINGER} />
      </svg>
    </Zone>
  ) : null;
}

function targetOf({ at: { model }, nudges, teacher, pacer }: Play, seat: number) {
  if (!(teacher.isOn.value || model.hasHelp(seat)) || pacer.unskippable.value || model.paused) return null;
  const [smaller] = smallerPiles(model.view);
  if (model.allows(seat, "spit 0")) return teacher.isNew(seat, "spit") && smaller;
  if (model.allows(seat, "spit")) return teacher.isNew(seat, "spit") && `call-${seat}`;
  if (model.allows(seat, "slap 0")) return teacher.isNew(seat, "slap") && smaller;
  return nudges.get(seat)?.hint.value?.from;
}

function Wanted({ play: { at, teacher, isJunior }, pile, isFar }: Side & { pile: number }) {
  const { model } = at;
  const labels = useComputed(() => {
    const { centre, rules } = model.view;
    const top = (isJunior || teacher.isOn.value) && model.live && centre[pile].at(-1);
    if (!top) return "";
    const labels = ranksOn(top, rules).map((rank) => rankLabel(rank, rules));
    // A joker takes any card, which a child sees from its wanting every number.
    return labels.join(" ") || (isJunior ? EVERY_NUMBER : "");
  }).value;
  return labels ? (
    <Zone
      name={`centre-${pile}`}
      look={isJunior ? "wanted large" : "wanted"}
      isFar={isFar}
      aria-hidden="true"
    >
      <span class={labels === EVERY_NUMBER ? "every" : ""} translate={false}>
        {labels.split(" ").map((label) => (
          <b key={label}>{model.seats.length === 2 && "69".includes(label) ? <u>{label}</u> : label}</b>
        ))}
      </span>
    </Zone>
  ) : null;
}

function DeadDeal({ play: { pacer } }: { play: Play }) {
  const isDead = useComputed(() => pacer.outcome.value?.events.some(({ type }) => type === "deal_dead"));
  return isDead.value ? (
    <Zone name="middle" look="dead-deal">
      <Icon name="again" />
    </Zone>
  ) : null;
}
