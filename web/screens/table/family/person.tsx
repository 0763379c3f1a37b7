import type { ComponentChildren } from "preact";
import { partOf } from "../../../model/company";
import type { TableModel } from "../../../model/table-model";
import { t } from "../../../text/text";
import { NameTag, Portrait } from "../../../ui";
import type { Member } from "../../../wire/types";
import "./person.css";

type MemberProps = { model: TableModel; id: string };

export function nameOf(model: TableModel, id: string) {
  return model.nameOf(id) ?? t("people.former");
}

/** Where a member stands, in a word. */
export function partText({ table }: TableModel, member: Member) {
  return t(`part.${partOf(table, member)}`);
}

export function Face({ model, id }: MemberProps) {
  return (
    <Portrait
      face={model.table.members.find((member) => member.id === id)?.face ?? ""}
      name={model.nameOf(id)}
    />
  );
}

/** A member's face and name, with a remark under the name. */
export function Person({ model, id, remark }: MemberProps & { remark?: ComponentChildren }) {
  const names = model.table.members.map((member) => nameOf(model, member.id));
  return (
    <span class="person">
      <Face model={model} id={id} />
      <span>
        <NameTag name={nameOf(model, id)} beside={names} />
        {remark && <small>{remark}</small>}
      </span>
    </span>
  );
}
