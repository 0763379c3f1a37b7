// Opens a game from a file: a record, or a player's ZIP file of records.

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "../../host/api";
import { levelText } from "../../model/ladder";
import { playerName } from "../../model/names";
import { termsOf } from "../../setup/house-rules";
import { inFull } from "../../setup/ways";
import { day } from "../../text/figures";
import { dotted, t, withoutDirections } from "../../text/text";
import { Button, focusOnArrival, go, historyNote, Name, noteInHistory, route, WaitingButton } from "../../ui";
import { Page, Section } from "../../ui/page";
import type { Replay } from "../../wire/types";
import { askForReplay, ReplayScreen } from "../replay/replay";
import { FilePicker } from "./file-picker";
import { explainFile, fieldsOf, isZip, LARGEST_RECORD_BYTES, type RecordFile, recordsIn } from "./records";

const GAMES_A_PAGE = 20;

type Listed = { record: RecordFile; title: string; details?: string };

// A game has a page of its own in the history, so that Back leads to the list. Both outlast their screens.
const list = signal<{ records: RecordFile[]; listed: Listed[] } | null>(null);
let opened: { number: number; replay: Replay } | undefined;

export function FileScreen() {
  const { fromFile } = historyNote();
  if (!opened || fromFile !== opened.number) return <Choosing hasList={fromFile === "list"} />;
  return (
    <ReplayScreen replay={opened.replay}>
      {list.value && <Button label={t("zip.another")} look="small" onClick={() => history.back()} />}
    </ReplayScreen>
  );
}

/** @param hasList Whether the file that was chosen last was chosen on this page of the history. */
function Choosing({ hasList }: { hasList: boolean }) {
  const state = useSignal<{ isBusy?: boolean; fault?: string; firstAdded?: number }>({});
  const isListed = useSignal(hasList);
  const alert = useRef<HTMLParagraphElement>(null);
  const { isBusy, fault, firstAdded } = state.value;
  useLayoutEffect(() => void (fault && alert.current?.scrollIntoView({ block: "nearest" })), [fault]);

  /** Do some work on a file. What it returns is run only if nothing else has been chosen meanwhile. */
  async function attempt(work: () => Promise<() => void>) {
    const [started, screen] = [{ isBusy: true }, route.value];
    state.value = started;
    const finish = await work().catch((error) => () => (state.value = { fault: explainFile(error) }));
    if (state.value !== started || route.value !== screen) return;
    state.value = {};
    finish();
  }
  async function open(body: Blob) {
    if (body.size > LARGEST_RECORD_BYTES) throw new ApiError("record_too_large");
    const replay = await askForReplay("/api/replay", body);
    return () => {
      opened = { number: Math.random(), replay };
      go("/replay");
      noteInHistory({ fromFile: opened.number });
    };
  }
  async function listMore(records: RecordFile[], before: Listed[]) {
    const listed = [...before];
    // One at a time, so that only one record is ever unpacked in memory.
    for (const record of records.slice(before.length, before.length + GAMES_A_PAGE))
      listed.push(await describe(record));
    return () => {
      list.value = { records, listed };
      isListed.value = true;
      state.value = { firstAdded: before.length || undefined };
      noteInHistory({ fromFile: "list" });
    };
  }
  function choose(files: File[]) {
    list.value = null;
    attempt(async () =>
      files.length > 1 || (await isZip(files[0])) ? listMore(await recordsIn(files), []) : open(files[0]),
    );
  }
  const { records = [], listed = [] } = (isListed.value && list.value) || {};
  return (
    <Page title={t("replay.open")}>
      <div class="paper">
        <p>{t("replay.open.about")}</p>
        <FilePicker chosen={choose} />
        {/* It keeps its line, so that the list below does not move. */}
        <p role="status">{isBusy ? t("replay.preparing") : "\u00a0"}</p>
        <p ref={alert} class="warning" role="alert">
          {fault}
        </p>
      </div>
      {records.length > 0 && (
        <Section title={t("zip.pick", { count: records.length })}>
          <ul class="history">
            {listed.map(({ record, title, details }, index) => (
              <li>
                <button
                  type="button"
                  ref={index === firstAdded ? focusOnArrival : null}
                  onClick={() => attempt(() => record.read().then(open))}
                >
                  <span>
                    {details ? (
                      <>
                        {title}
                        <small>{details}</small>
                      </>
                    ) : (
                      <Name>{title}</Name>
                    )}
                  </span>
                </button>
              </li>
            ))}
          </ul>
          {listed.length < records.length && (
            <WaitingButton
              label={t("profile.more")}
              onClick={() => attempt(() => listMore(records, listed))}
            />
          )}
        </Section>
      )}
    </Page>
  );
}

/** Who played, what and when. A file of another shape goes by its name, and the host explains it if it is picked. */
async function describe(record: RecordFile): Promise<Listed> {
  try {
    const { players, rules, auto, started } = await fieldsOf(record);
    const title = t("zip.players", {
      firstName: playerName(players[0], 0),
      secondName: playerName(players[1], 1),
    });
    const level = players[1].level ?? players[0].level;
    const details = dotted(
      ...termsOf({
        rules: inFull(rules),
        auto,
        handicap: players[0].gap_ms || players[1].gap_ms,
      }),
      level && levelText(Number(level)),
      started && day(started, { hour: "numeric", minute: "2-digit" }),
    );
    return { record, title, details };
  } catch {
    return { record, title: withoutDirections(record.name) };
  }
}
