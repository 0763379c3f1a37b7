// What this device can do for a member, or about them.

import { absentees, actsAsOwner, hasSayInTurns, isPlaying } from "../../../model/company";
import { showIntroduction } from "../../../setup/naming";
import { t } from "../../../text/text";
import { askFirst, Button, closeDialog, closing, Sheet, useLifetime } from "../../../ui";
import type { Member } from "../../../wire/types";
import type { AtTable, Props } from "../at-table";
import { claim } from "./claims";
import { nameOf, Person, partText } from "./person";
import { skipping, turnRequest } from "./turns";

/** One with a `consequence` asks first. */
type Action = { label: string; act: () => void; consequence?: string; wanted?: boolean };

export function MemberSheet({ at, id }: Props & { id: string }) {
  const { model } = at;
  const member = model.table.members.find((one) => one.id === id);
  useLifetime(() => member || closeDialog(), [!member]);
  return (
    <Sheet title={nameOf(model, id)} look="stack family">
      <Person model={model} id={id} remark={member && partText(model, member)} />
      {member &&
        actionsFor(at, member).map(({ label, act, consequence, wanted }) => (
          <Button
            key={label}
            label={label}
            look={wanted ? "primary" : ""}
            onClick={consequence ? () => askFirst({ label, act, consequence }) : closing(act)}
          />
        ))}
    </Sheet>
  );
}

export function actionsFor(at: AtTable, { id, guest }: Member) {
  const { model, send } = at;
  const { table } = model;
  const name = nameOf(model, id);
  const key = at.keyOf(id);
  const isOwn = table.yours.includes(id);
  const isInGame = isPlaying(table, id);
  const isAbsent = absentees(table).some((member) => member.id === id);
  const mayRemove = actsAsOwner(table) && !(isInGame && model.seats.length > 0);
  const remove = () => send({ type: "remove", member: id });
  const actions: (Action | false | null)[] = [
    isOwn && turnRequest(at, id),
    key !== undefined && { label: t("who.choose"), act: () => showIntroduction(key) },
    isOwn &&
      !isInGame &&
      table.yours.length > 1 && { label: t("people.goes"), act: () => send({ type: "leave", member: id }) },
    isAbsent &&
      table.yours.length < 2 &&
      table.yours[0] !== table.owner && { label: t("who.me"), act: () => claim(at, id) },
    isAbsent && { label: t("who.beside", { name }), act: () => claim(at, id, true) },
    !isOwn && !isInGame && table.queue.includes(id) && hasSayInTurns(model) && skipping(at, id),
    actsAsOwner(table) &&
      !guest &&
      id !== table.owner && {
        label: t("keep.handOver", { name }),
        consequence: t("keep.handOver.sure", { name }),
        act: () => send({ type: "owner", member: id }),
      },
    isOwn &&
      !isInGame &&
      table.kept &&
      (mayRemove || id !== table.owner) && {
        label: t("keep.leave"),
        consequence: t("keep.leave.sure", { name }),
        act: remove,
      },
    !isOwn &&
      mayRemove && { label: t("keep.remove"), consequence: t("keep.remove.sure", { name }), act: remove },
  ];
  return actions.flatMap((action) => action || []);
}
