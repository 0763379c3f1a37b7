// A finished game's page: its replay on the table, and its review beside it.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ask, FILE_PATIENCE_MS } from "../../host/api";
import { playerName } from "../../model/names";
import { urlOf } from "../../platform/address";
import { askForWays, LinkForOthers } from "../../setup/reach";
import { tellApart } from "../../text/distinct";
import { t } from "../../text/text";
import { Choices, fragment, type Parent, setFragment, useAnswer, useLifetime } from "../../ui";
import { HomeLink, Page } from "../../ui/page";
import type { Replay } from "../../wire/types";
import { Missing } from "../missing/missing";
import { Projection } from "./projection";
import { Projector } from "./projector";
import { Review } from "./review";
import { scenesOf } from "./scenes";
import "./replay.css";

export function GameScreen({ id }: { id: string }) {
  const { answer, error } = useAnswer(() => Promise.all([askForReplay(`/api/games/${id}`), askForWays()]));
  const ownId = answer?.[0].id;
  // A game from a friend's table has another id here, under which "My games" lists it.
  useLifetime(
    () =>
      ownId && ownId !== id && history.replaceState(history.state, "", urlOf(`/g/${ownId}${location.hash}`)),
    [ownId],
  );
  if (error) return <Missing id={error.code} />;
  if (!answer)
    return (
      <Page title={t("replay.title")}>
        <p class="waiting" role="status">
          {t("replay.preparing")}
        </p>
      </Page>
    );
  const [replay, ways] = answer;
  return (
    <ReplayScreen replay={replay}>
      {ways && <LinkForOthers ways={ways} path={`/g/${id}`} label={t("replay.link")} />}
    </ReplayScreen>
  );
}

/** A replay may have to queue on a busy server, and one that is turned away can ask again. */
export function askForReplay(path: string, body?: Blob) {
  return ask<Replay>(path, { body, queues: true, patienceMs: FILE_PATIENCE_MS });
}

/** @param children What follows the review. */
export function ReplayScreen({ replay, children }: Parent & { replay: Replay }) {
  const names = tellApart(replay.players.map(playerName));
  const projector = useMemo(() => new Projector(scenesOf(replay, names), names), []);
  /** Which of the two is seen where there is room for only one. */
  const tab = useSignal(fragment() === "review" ? "review" : "replay");
  const jumps = useSignal(0);
  useLifetime((lifetime) => {
    projector.start(lifetime);
    if (/^\d+$/.test(fragment())) projector.seekFrame(Number(fragment()));
    else if (tab.value === "replay") projector.toggle();
  });
  // The board can take the focus only once its tab is shown.
  useLayoutEffect(() => void (jumps.value && projector.board.element.focus()), [jumps.value]);

  function chooseTab(chosen: string) {
    tab.value = chosen;
    setFragment(chosen === "review" ? chosen : `${projector.scene.value.frame}`);
  }
  function jumpTo(frame: number) {
    projector.seekFrame(frame);
    tab.value = "replay";
    jumps.value++;
    setFragment(`${frame}`);
  }
  return (
    <main class="table replay" data-tab={tab.value}>
      <div class="heading">
        <HomeLink />
        <h1 class="unseen">{t("replay.title")}</h1>
        <Choices
          label={t("replay.title")}
          choices={[
            ["replay", t("replay.title")],
            ["review", t("review.title")],
          ]}
          value={tab.value}
          onChange={chooseTab}
        />
      </div>
      <Projection projector={projector} names={names} players={replay.players} />
      <section class="paper review" tabIndex={0} aria-label={t("review.title")}>
        <Review replay={replay} names={names} jumpTo={jumpTo} />
        {children}
      </section>
    </main>
  );
}
