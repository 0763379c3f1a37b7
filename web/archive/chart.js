import { h, svg } from "../ui/dom.js";

const [WIDTH, HEIGHT] = [320, 140];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 312, 8, 118];

/**
 * @typedef {object} Chart
 * @property {string} label What it shows, for someone who can't see it.
 * @property {[x: number, y: number][][]} lines
 * @property {(x: number) => string} xText
 * @property {(y: number) => string} yText
 * @property {number} [top] The top of the scale, which begins at zero.
 * @property {(x: number) => void} [pick] Called for a tap on the chart.
 */

/** @param {Chart} chart */
export function lineChart({ label, lines, xText, yText, top, pick }) {
  const points = lines.flat();
  const first = points.reduce((least, [x]) => Math.min(least, x), Infinity);
  const last = points.reduce((most, [x]) => Math.max(most, x), -Infinity);
  const highest = top ?? roundUp(points.reduce((most, [, y]) => Math.max(most, y), 1));
  /** @param {number} x */
  const across = (x) => LEFT + (RIGHT - LEFT) * (last > first ? (x - first) / (last - first) : 0.5);
  /** @param {number} y */
  const up = (y) => BOTTOM - ((BOTTOM - TOP) * y) / highest;
  /**
   * @param {number} x
   * @param {number} y
   * @param {string} anchor
   * @param {string} words
   */
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  for (const y of [0, highest / 2, highest]) {
    picture.append(
      svg("path", { class: "grid", d: `M${LEFT} ${up(y)}H${RIGHT}` }),
      text(LEFT - 5, up(y) + 4, "end", yText(y)),
    );
  }
  if (last > first)
    picture.append(text(LEFT, 135, "start", xText(first)), text(RIGHT, 135, "end", xText(last)));
  else picture.append(text(across(first), 135, "middle", xText(first)));
  for (const [index, line] of lines.entries()) {
    const spots = line.map(([x, y]) => `${across(x).toFixed(1)} ${up(y).toFixed(1)}`);
    picture.append(svg("path", { class: `line line-${index}`, d: `M${spots.join("L")}` }));
    if (lines.length === 1 && line.length < 30) {
      picture.append(
        svg("path", { class: `line line-${index} spots`, d: spots.map((spot) => `M${spot}h0`).join("") }),
      );
    }
  }
  /** @param {MouseEvent} event */
  function onclick(event) {
    const { left, width } = picture.getBoundingClientRect();
    pick?.(first + ((((event.clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)) * (last - first));
  }
  return h("div", { class: pick ? "chart seekable" : "chart", onclick }, picture);
}

/**
 * The next number whose half is round too.
 * @param {number} value
 */
function roundUp(value) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.ceil(value / step) * step;
}
