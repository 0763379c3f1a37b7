import type { TableModel } from "../../model/table-model";
import type { ClientMessage } from "../../wire/types";

/** What the parts of a table's screen know, and may do. */
export interface AtTable {
  id: string;
  model: TableModel;
  send(message: ClientMessage): void;
  reopen(): void;
  /** Give up the seat on purpose, which resigns a game under way. */
  leave(): void;
  /** The key of a member who is one of this browser's players. */
  keyOf(member: string | null | undefined): string | undefined;
  /** The members who were away when this player first came, until they have said who they are. */
  mightBe: Set<string>;
}

export type Props = { at: AtTable };
export type ButtonProps = Props & { look?: string };
