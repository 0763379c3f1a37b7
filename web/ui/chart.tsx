import "./chart.css";

const [WIDTH, HEIGHT] = [320, 140];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 312, 8, 118];
const MOST_SPOTS = 30;

export interface ChartProps {
  /** What it shows, for someone who can't see it. */
  label: string;
  lines: [x: number, y: number][][];
  xText: (x: number) => string;
  yText: (y: number) => string;
  /** The top of the scale, which begins at zero. */
  top?: number;
  /** Called for a tap on the chart. */
  pick?: (x: number) => void;
}

export function LineChart({ label, lines, xText, yText, top, pick }: ChartProps) {
  const points = lines.flat();
  const first = points.reduce((least, [x]) => Math.min(least, x), Infinity);
  const last = points.reduce((most, [x]) => Math.max(most, x), -Infinity);
  const highest = top ?? roundUp(points.reduce((most, [, y]) => Math.max(most, y), 1));
  const across = (x: number) => LEFT + (RIGHT - LEFT) * (last > first ? (x - first) / (last - first) : 0.5);
  const up = (y: number) => BOTTOM - ((BOTTOM - TOP) * y) / highest;
  const paths = lines.map((line) => line.map(([x, y]) => `${across(x).toFixed(1)} ${up(y).toFixed(1)}`));
  const ends = last > first ? { start: first, end: last } : { middle: first };
  function seek({ currentTarget, clientX }: MouseEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    pick?.(first + ((((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)) * (last - first));
  }
  return (
    <div class={pick ? "chart seekable" : "chart"}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the replay's slider does the same by keyboard. */}
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label} onClick={seek}>
        {[0, highest / 2, highest].map((y) => (
          <g key={y}>
            <path class="grid" d={`M${LEFT} ${up(y)}H${RIGHT}`} />
            <text x={LEFT - 5} y={up(y) + 4} text-anchor="end">
              {yText(y)}
            </text>
          </g>
        ))}
        {Object.entries(ends).map(([anchor, x]) => (
          <text key={anchor} x={across(x)} y={135} text-anchor={anchor}>
            {xText(x)}
          </text>
        ))}
        {paths.map((spots, index) => (
          <path class={`line line-${index}`} d={`M${spots.join("L")}`} />
        ))}
        {paths.length === 1 && points.length < MOST_SPOTS && (
          <path class="line line-0 spots" d={paths[0].map((spot) => `M${spot}h0`).join("")} />
        )}
      </svg>
    </div>
  );
}

/** The next number whose half is round too. */
function roundUp(value: number) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.ceil(value / step) * step;
}
