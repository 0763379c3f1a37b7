// A player's games, newest first and a page at a time.

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { ask } from "../../host/api";
import { howItEnded } from "../../model/ending";
import { levelText } from "../../model/ladder";
import { listedName } from "../../model/names";
import { termsOf } from "../../setup/house-rules";
import { clock, day } from "../../text/figures";
import { dotted, t } from "../../text/text";
import { focusOnArrival, historyNote, Link, Name, noteInHistory, report, WaitingButton } from "../../ui";
import { Section } from "../../ui/page";
import type { History, PastGame } from "../../wire/types";

async function withNextPage(key: string, { games, next }: History): Promise<History> {
  const page = await ask<History>(`/api/me/games?before=${encodeURIComponent(`${next}`)}`, { key });
  return { ...page, games: [...games, ...page.games] };
}

/** After Back, as much of it as was listed before. */
export async function askForHistory(key: string) {
  const { listed } = historyNote();
  let history = await ask<History>("/api/me/games", { key });
  while (history.next && listed?.player === key && history.games.length < listed.games)
    history = await withNextPage(key, history);
  return history;
}

export function PastGames({ player, first }: { player: string; first: History }) {
  const shown = useMemo(() => signal({ ...first, firstAdded: -1 }), [first]);
  const { games, next, firstAdded } = shown.value;
  async function showMore() {
    const history = await withNextPage(player, shown.value);
    shown.value = { ...history, firstAdded: games.length };
    noteInHistory({ listed: { player, games: history.games.length } });
  }
  return (
    <Section title={t("profile.history")}>
      <ul class="history">
        {games.map((game, index) => (
          <Entry key={game.id} past={game} takesFocus={index === firstAdded} />
        ))}
      </ul>
      {next && <WaitingButton label={t("profile.more")} onClick={() => showMore().catch(report)} />}
    </Section>
  );
}

function Entry({ past, takesFocus }: { past: PastGame; takesFocus: boolean }) {
  const { id, at, opponent, won, duration_ms, known_deal } = past;
  const name = listedName(opponent);
  const level = opponent.level && levelText(opponent.level);
  return (
    <li>
      <Link to={`/g/${id}#review`} ref={takesFocus ? focusOnArrival : undefined}>
        <span>
          <Name>{name}</Name>
          <small>{howItEnded({ ...past, winner: won ? 0 : 1 }, ["", name], 0)}</small>
          <small>
            {dotted(
              ...termsOf(past),
              past.help && t("profile.help"),
              level,
              opponent.bot && t("name.bot"),
              clock(duration_ms),
              day(at),
              known_deal && t("profile.knownDeal"),
            )}
          </small>
        </span>
        <b class={won ? "won" : ""}>{t(won ? "profile.won" : "profile.lost")}</b>
      </Link>
    </li>
  );
}
