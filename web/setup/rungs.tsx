// The ladder in small: its ten faces, with a tick on each that the player has beaten.

import { LEVELS, opponentFace } from "../model/ladder";
import { t } from "../text/text";
import { Icon, Portrait } from "../ui";
import "./rungs.css";

export function Rung({ level, beaten, current }: { level: number; beaten: number[]; current?: number }) {
  return (
    <span class={level === current ? "rung current" : "rung"}>
      <Portrait face={opponentFace(level)} />
      {beaten.includes(level) && (
        <span class="tick">
          <Icon name="tick" />
        </span>
      )}
    </span>
  );
}

export function Rungs({ beaten, current }: { beaten: number[]; current: number }) {
  return (
    <span
      class="rungs"
      role="img"
      aria-label={t("ladder.beaten", { count: beaten.length, all: LEVELS.length })}
    >
      {LEVELS.map((level) => (
        <Rung key={level} level={level} beaten={beaten} current={current} />
      ))}
    </span>
  );
}
