// The first screen of someone who can make no table: the tables that they have been at, and their games.

import { ask } from "../../host/api";
import { tablesVisitedBy } from "../../settings/visits";
import { useChosenPlayer } from "../../setup/player-choice";
import { showSettings } from "../../setup/settings";
import { t } from "../../text/text";
import { Button, Link, Name, Notice, useAnswer } from "../../ui";
import type { KeptTable, KeptTables } from "../../wire/types";

const MOST_VISITS = 5;

/** The last visited comes first. One that is not kept has no name. */
async function tablesOf(player: string): Promise<KeptTable[]> {
  const visited = tablesVisitedBy(player).slice(0, MOST_VISITS);
  const exists = (id: string) =>
    ask(`/api/tables/${id}`).then(Boolean, ({ code }) => code !== "no_such_table");
  const [{ tables: kept }, ...found] = await Promise.all([
    ask<KeptTables>("/api/me/tables", { key: player }).catch((): KeptTables => ({ tables: [] })),
    ...visited.map(exists),
  ]);
  const ids = new Set([...visited.filter((_, index) => found[index]), ...kept.map(({ id }) => id)]);
  return [...ids].map((id) => kept.find((table) => table.id === id) ?? { id, name: "" });
}

export function InvitedHome() {
  const player = useChosenPlayer();
  const tables = useAnswer(() => tablesOf(player), [player]).answer;
  if (!tables) return <main />;
  return (
    <Notice title={t("game.spit")} cards="6C 7H 8S">
      <p>{t("invited.about")}</p>
      {tables.map(({ id, name }, index) => (
        <Link key={id} to={`/t/${id}`} look={index ? "button" : "button primary"}>
          {name ? <Name>{name}</Name> : t(index ? "invited.earlier" : "invited.back", { number: index })}
        </Link>
      ))}
      <Link to="/players" look="button">
        {t("profile.title")}
      </Link>
      <Button label={t("settings.title")} onClick={showSettings} />
    </Notice>
  );
}
