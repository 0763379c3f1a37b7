// "Bring games in": adds the games of a file from "Download my games" to a player's history here.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { ApiError, ask, FILE_PATIENCE_MS } from "../../host/api";
import { shownName } from "../../settings/players";
import { settings } from "../../settings/settings";
import { t, withoutDirections } from "../../text/text";
import { Button, Sheet, Warning } from "../../ui";
import type { Brought, GameNote } from "../../wire/types";
import { FilePicker } from "./file-picker";
import { explainFile, type RecordFile, recordsIn } from "./records";

const MOST_NAMES_OFFERED = 8;

/** `names` go by seat, with null for the computer. */
type Game = { record: RecordFile; started: number; names: (string | null)[]; note: Partial<GameNote> };

/** @param changed Called once games have been added. */
export function Bringing({ player, changed }: { player: string; changed: () => void }) {
  const state = useSignal<{ status?: string; fault?: string; isBusy?: boolean }>({});
  const question = useSignal<{ names: string[]; answer: (name: string | null) => void } | null>(null);
  const line = useRef<HTMLParagraphElement>(null);
  const busyWith = (status: string) => (state.value = { status, isBusy: true });
  const askName = (names: string[]) =>
    new Promise<string | null>((answer) => (question.value = { names, answer })).finally(
      () => (question.value = null),
    );

  async function bring(file: File) {
    const counts = { added: 0, had: 0, skipped: 0 };
    busyWith(t("bring.reading"));
    try {
      const records = await recordsIn(file);
      const games = await gamesOf(records);
      counts.skipped = records.length - games.length;
      await findSeats(games, settings.players[player], askName);
      for (const [done, game] of games.entries()) {
        // The dialog has been closed.
        if (!line.current) break;
        busyWith(t("bring.progress", { done, count: games.length }));
        counts[await send(player, game)]++;
      }
      const sentences = Object.entries(counts).flatMap(([what, count]) =>
        count ? t(`bring.${what}`, { count }) : [],
      );
      state.value = { status: sentences.join(" ") };
    } catch (error) {
      state.value = { fault: explainFile(error) };
    }
    if (counts.added > 0) changed();
  }
  const { status, fault, isBusy } = state.value;
  const asked = question.value;
  return (
    <Sheet title={t("bring.title")} look="stack">
      <p>{t("bring.about", { name: shownName(player) })}</p>
      <FilePicker chosen={bring} hidden={isBusy} />
      {asked && (
        <div class="stack">
          <p>{t("bring.which")}</p>
          {asked.names.map((name, index) => (
            <Button
              key={name}
              label={withoutDirections(name) || t("profile.nameless")}
              autofocus={index === 0}
              onClick={() => asked.answer(name)}
            />
          ))}
          <Button label={t("bring.none")} onClick={() => asked.answer(null)} />
        </div>
      )}
      <p ref={line} role="status">
        {status}
      </p>
      <Warning>{fault}</Warning>
    </Sheet>
  );
}

/** The files that look like records, oldest first, so that a level grows here as it grew there. */
async function gamesOf(records: RecordFile[]) {
  const games: Game[] = [];
  for (const record of records) {
    const text = await (await record.read()).text();
    try {
      const { players, started } = JSON.parse(text);
      const names = [0, 1].map((seat) => (players[seat].level ? null : (players[seat].name ?? "")));
      if (names.some((name) => name !== null && typeof name !== "string")) continue;
      games.push({ record, started: Date.parse(started) || 0, names, note: noteOf(record) });
    } catch {
      // A file of another shape is counted as skipped.
    }
  }
  return games.sort((one, other) => one.started - other.started);
}

function noteOf({ comment }: RecordFile): Game["note"] {
  try {
    return { ...JSON.parse(comment) };
  } catch {
    return {};
  }
}

/** A file that was packed again, or made by the first release, has no notes of where the player sat. */
async function findSeats(
  games: Game[],
  ownName: string,
  askName: (names: string[]) => Promise<string | null>,
) {
  for (const { names, note } of games) if (names.includes(null)) note.seat ??= names[0] === null ? 1 : 0;
  for (let name: string | null = ownName; name !== null; ) {
    for (const { names, note } of games) if (names.includes(name)) note.seat ??= names.indexOf(name);
    const open = games
      .filter(({ note }) => note.seat === undefined)
      .flatMap(({ names }) => names.map(String));
    const count = (one: string) => open.filter((other) => other === one).length;
    const commonest = [...new Set(open)].sort((one, other) => count(other) - count(one));
    name = commonest.length > 0 ? await askName(commonest.slice(0, MOST_NAMES_OFFERED)) : null;
  }
}

/** A record that the host turns down is skipped. Any other failure stops the rest, which can be brought later. */
async function send(key: string, { record, note }: Game) {
  if (note.seat === undefined) return "skipped";
  const query = new URLSearchParams({ seat: `${note.seat}`, known_deal: `${note.known_deal === true}` });
  const options = { key, body: await record.read(), queues: true, patienceMs: FILE_PATIENCE_MS };
  try {
    return (await ask<Brought>(`/api/me/games?${query}`, options)).added ? "added" : "had";
  } catch (error) {
    if (error instanceof ApiError && /^(record_|bad_request)/.test(error.code)) return "skipped";
    throw error;
  }
}
