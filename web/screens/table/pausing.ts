// No game may be lost behind a dialog. While one is open the game is paused. When it can't be, or the other
// player ends the pause, the dialog closes.

import type { TableModel } from "../../model/table-model";
import { watch } from "../../platform/lifetime";
import { closeDialog, isDialogOpen, route } from "../../ui";
import type { AtTable } from "./at-table";

export function canPause(model: TableModel) {
  const { seats, table, state, connection } = model;
  const isRunning = table.phase === "playing" || Boolean(state.countdown_ms);
  const mayPause = seats.length > 0 && model.offers("pause") && !table.tutorial;
  return isRunning && mayPause && table.paused_by === null && connection === "online";
}

export function pauseForDialogs({ model, send }: AtTable, lifetime: AbortSignal) {
  const screen = route.peek();
  let hasPaused = false;
  let was = {
    isOpen: isDialogOpen.value,
    isPaused: false,
    isOnline: true,
    isStalling: false,
    isCounting: false,
  };
  watch(() => {
    const { table, state, connection, you, seats } = model;
    const now = {
      isOpen: isDialogOpen.value,
      isPaused: table.paused_by !== null,
      isOnline: connection === "online",
      isStalling: table.stall?.seat === you,
      isCounting: table.phase === "setup" && Boolean(state.countdown_ms) && seats.length > 0,
    };
    const resumes = was.isPaused && !now.isPaused && table.phase !== "setup";
    const starts = now.isCounting && !was.isCounting;
    if (!now.isOpen) {
      // Whoever leaves from a dialog finds the game paused when they are back.
      if (hasPaused && state.view.phase !== "over" && route.peek() === screen) send({ type: "resume" });
      hasPaused = false;
    } else if (
      resumes ||
      (now.isStalling && !was.isStalling) ||
      (starts && (hasPaused || !canPause(model)))
    ) {
      hasPaused = false;
      closeDialog();
    } else if ((starts || !was.isOpen || !was.isOnline) && canPause(model)) {
      send({ type: "pause" });
      hasPaused = true;
    }
    was = now;
  }, lifetime);
}
