// Keeping a table, and what its owner can do with it.

import { useSignal } from "@preact/signals";
import { host } from "../../../host/host";
import { actsAsOwner } from "../../../model/company";
import { tidyName } from "../../../settings/players";
import { t } from "../../../text/text";
import {
  Button,
  ConfirmingButton,
  closing,
  Field,
  Form,
  openDialog,
  Row,
  Sheet,
  TextInput,
} from "../../../ui";
import type { Table } from "../../../wire/types";
import type { Props } from "../at-table";

function mayKeep(table: Table) {
  return !table.kept && table.owner !== null && actsAsOwner(table);
}

export function KeepButton({ at }: Props) {
  return mayKeep(at.model.table) ? <NameButton at={at} title={t("keep.title")} /> : null;
}

export function Keeping({ at }: Props) {
  const { model, send } = at;
  const { table } = model;
  const state = table.kept
    ? "keep.isKept"
    : mayKeep(table)
      ? "keep.about"
      : table.owner
        ? "keep.ownedBy"
        : "keep.noOwner";
  return (
    <>
      <p class="remarks">{t(state, { name: model.nameOf(table.owner) ?? "" })}</p>
      {actsAsOwner(table) && (
        <Row>
          {table.kept ? <NameButton at={at} title={t("keep.rename")} /> : <KeepButton at={at} />}
          {host.canInvite && (
            <ConfirmingButton
              look="small"
              label={t("keep.relink")}
              consequence={t("keep.relink.sure")}
              act={() => send({ type: "relink" })}
            />
          )}
          {table.kept && (
            <ConfirmingButton
              look="small"
              label={t("keep.delete")}
              consequence={t("keep.delete.sure")}
              act={() => send({ type: "delete" })}
            />
          )}
        </Row>
      )}
    </>
  );
}

function NameButton({ at, title }: Props & { title: string }) {
  return (
    <Button label={title} look="small" onClick={() => openDialog(<TableName at={at} title={title} />)} />
  );
}

function TableName({ at, title }: Props & { title: string }) {
  const name = useSignal(at.model.table.kept?.name || t("keep.offeredName"));
  return (
    <Sheet title={title}>
      <Form
        submit={t("save")}
        onSubmit={closing(() => at.send({ type: "keep", name: tidyName(name.value) }))}
      >
        <Field label={t("keep.name")}>
          <TextInput value={name.value} onChange={(text) => (name.value = text)} />
        </Field>
        <p class="remarks">{t("keep.about")}</p>
      </Form>
    </Sheet>
  );
}
