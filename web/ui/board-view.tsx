// The board in a screen. Its cards are its own, and Preact adds only what lies beside them.

import { useSignal } from "@preact/signals";
import { createContext, createPortal, type HTMLAttributes } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { Board } from "../board/board";
import { type Rect, styleOf } from "../board/geometry";
import { watch } from "../platform/lifetime";
import { settings } from "../settings/settings";
import { useLifetime } from "./hooks";
import type { Parent } from "./parts";
import "./board-view.css";

const Rects = createContext(new Map<string, Rect>());

/** @param isCovered Whether something lies over it, so that it takes no focus and is not read out. */
export function BoardView({
  board,
  isCovered = false,
  children,
}: Parent & { board: Board; isCovered?: boolean }) {
  const holder = useRef<HTMLFieldSetElement>(null);
  const rects = useSignal(new Map<string, Rect>());
  useLifetime((lifetime) => {
    holder.current?.append(board.element);
    board.keepFitted((fitted) => (rects.value = fitted), lifetime);
    watch(() => {
      const { leftHanded, faceToFace, largeRanks, markRed } = settings;
      board.setLook({ leftHanded, faceToFace, largeRanks, markRed });
    }, lifetime);
  });
  // `inert` would say the same, but came only with Safari 15.5.
  return (
    <fieldset ref={holder} class="board-holder" disabled={isCovered} aria-hidden={isCovered}>
      <Rects.Provider value={rects.value}>{createPortal(children, board.element)}</Rects.Provider>
    </fieldset>
  );
}

/** What lies on the table under one of the geometry's names. */
export function Zone({
  name,
  look,
  isFar,
  ...rest
}: HTMLAttributes<HTMLDivElement> & { name: string; look: string; isFar?: boolean }) {
  const rect = useContext(Rects).get(name);
  return rect ? <div class={`zone ${look} ${isFar ? "far" : ""}`} style={styleOf(rect)} {...rest} /> : null;
}
