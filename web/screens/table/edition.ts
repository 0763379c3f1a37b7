// What an edition adds to a table's screen, or has in the place of a server's.

import { createContext, type FunctionComponent } from "preact";
import type { AtTable, Props } from "./at-table";

export interface TableEdition {
  /** The ways to the table from other devices. */
  Invitation?: FunctionComponent<Props>;
  /** What shows until the table does. */
  Arriving?: FunctionComponent<{ id: string }>;
  /** Why the devices at a table can't reach each other, if that is known. */
  LineNews?: FunctionComponent<{ id: string }>;
  /** Is called whenever the table is laid out. */
  attend?: (at: AtTable, lifetime: AbortSignal) => void;
}

export const TableEdition = createContext<TableEdition>({});
