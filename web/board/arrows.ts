// Arrows that show where a card goes.

import type { Rect } from "./geometry";

export type Point = [x: number, y: number];

/** An arrow from one place to another. It keeps to their edges, so that it hides no rank. */
export function arrow(from: Rect, to: Rect) {
  const [start, bend, end] = course(from, to);
  const heading = Math.atan2(end[1] - bend[1], end[0] - bend[0]);
  const reach = Math.min(from.w, to.w) * 0.22;
  const [left, right] = [-0.6, 0.6].map((turn) => [
    end[0] - reach * Math.cos(heading + turn),
    end[1] - reach * Math.sin(heading + turn),
  ]);
  const d = `M${start}Q${bend} ${end}M${left}L${end}L${right}`;
  return `<g class="arrow"><path d="${d}"/><path d="${d}"/></g>`;
}

/** @returns The start, the point toward which the arrow bends, and the end. */
function course(from: Rect, to: Rect): Point[] {
  const [fromX, toX] = [from.x + from.w / 2, to.x + to.w / 2];
  const inset = from.w * 0.1;
  if (Math.abs(from.y - to.y) < from.h / 2) {
    // Within a row the arrow runs low, since the prompt lies above the cards.
    const y = from.y + from.h * 0.78;
    return [
      [fromX, y],
      [(fromX + toX) / 2, y + from.w * 0.6],
      [toX, y],
    ];
  }
  const isUpward = to.y < from.y;
  const fromY = isUpward ? from.y + inset : from.y + from.h - inset;
  const toY = isUpward ? to.y + to.h - 2 * inset : to.y + 2 * inset;
  return [
    [fromX, fromY],
    [fromX + (toX - fromX) * 0.85, fromY + (toY - fromY) * 0.3],
    [toX, toY],
  ];
}
