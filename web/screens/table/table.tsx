// The screen of a table.

import { useComputed, useSignal } from "@preact/signals";
import { useContext, useLayoutEffect } from "preact/hooks";
import { isGathering } from "../../model/company";
import { stayAwake } from "../../platform/wake-lock";
import { shownName } from "../../settings/players";
import { gone, keepPlayersInStep } from "../../setup/in-step";
import { t } from "../../text/text";
import { BoardView, historyNote, isDialogOpen, toast, useLifetime } from "../../ui";
import { Laying } from "../../ui/laying";
import { announceArrivals, announceTurns, watchTunnel } from "./arrivals";
import { Coach } from "./coach";
import { TableEdition } from "./edition";
import { Dock } from "./family/dock";
import { keepTypedNames } from "./family/identity";
import { tellHelp } from "./help";
import { choosePanel } from "./panels/choice";
import { pauseForDialogs } from "./pausing";
import { type Play, preparePlay } from "./play";
import { Pointers } from "./pointers";
import { Preamble } from "./preamble";
import { RaceBar } from "./race-bar";
import { Seat } from "./seat";
import { sitAt } from "./sitting";
import { Toolbar } from "./toolbar";

export function TableScreen({ id }: { id: string }) {
  const laidOut = useSignal<{ key: number; play: Play } | null>(null);
  const { Arriving, attend } = useContext(TableEdition);
  useLifetime((lifetime) => {
    let key = 0;
    sitAt(
      id,
      (at, lifetime) => {
        laidOut.value = { key: key++, play: preparePlay(at, lifetime) };
        announceArrivals(at.model, lifetime);
        announceTurns(at.model, lifetime);
        watchTunnel(at.model, lifetime);
        pauseForDialogs(at, lifetime);
        tellHelp(at, lifetime);
        at.model.subscribe(({ type }) => type === "proposed" && keepTypedNames(at), lifetime);
        attend?.(at, lifetime);
      },
      lifetime,
    );
  });
  const { key, play } = laidOut.value ?? {};
  // A seat comes first, and takes up a new name by itself. Losing one may mean that its player is deleted.
  useLifetime((lifetime) => play && keepPlayersInStep(lifetime), [key]);
  const deleted = gone.value.find((player) => player === historyNote().player);
  useLifetime(() => deleted && toast(t("players.gone", { name: shownName(deleted) })), [deleted]);
  const phase = useComputed(() => laidOut.value?.play.at.model.view.phase).value;
  return (
    <main class="table" data-phase={phase} data-connection={play?.at.model.connection}>
      {play ? <Table key={key} play={play} /> : Arriving ? <Arriving id={id} /> : <Laying />}
    </main>
  );
}

function Table({ play }: { play: Play }) {
  const { at, board, pacer } = play;
  const { model } = at;
  const { table, connection } = model;
  // What changes with each move is read through these, so that a move renders nothing.
  const Panel = useComputed(() => choosePanel(model, pacer.celebrating)).value;
  // At a gathering, a phone that fell asleep between games would lose its turn.
  const isInUse =
    (["setup", "playing"].includes(table.phase) || isGathering(table)) && connection !== "ended";
  const isFree = !Panel && !isDialogOpen.value;
  useLifetime(play.start);
  useLifetime((lifetime) => isInUse && stayAwake(lifetime), [isInUse]);
  // The focus goes back to the cards, or the next Space would press a button in the toolbar.
  useLayoutEffect(() => {
    if (isFree) board.element.focus();
  }, [isFree]);
  return (
    <>
      <h1 class="unseen">{t(`game.${play.game}`)}</h1>
      <Toolbar at={at} view={pacer.view} />
      {!Panel && <Preamble at={at} />}
      <BoardView board={board} isCovered={Boolean(Panel)}>
        <Seat play={play} seat={0} />
        <Seat play={play} seat={1} />
        <RaceBar model={model} view={pacer.view} />
        {table.tutorial && model.seats.length > 0 && <Coach at={at} game={play.game} />}
        <Pointers play={play} />
      </BoardView>
      <div class="overlay" hidden={!Panel}>
        {Panel && <Panel at={at} />}
      </div>
      <div class="unseen" aria-live="assertive" data-announcer ref={play.announcer.speakIn} />
      <Dock at={at} hasPanel={Boolean(Panel)} />
    </>
  );
}
