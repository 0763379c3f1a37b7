import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { TableModel } from "../../model/table-model";

const TICK_MS = 250;

/** A signal that keeps changing while the table has a clock running, for whatever shows the time that is left. */
export function useTicks({ table }: TableModel) {
  const ticks = useSignal(0);
  const isRunning = Boolean(table.stall || table.claim_in_ms);
  useLayoutEffect(() => {
    const timer = isRunning ? setInterval(() => ticks.value++, TICK_MS) : 0;
    return () => clearInterval(timer);
  }, [isRunning]);
  return ticks;
}
