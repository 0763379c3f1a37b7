// One deal of Speed, and how each try at it went.

import { ask } from "../../host/api";
import { listedName } from "../../model/names";
import { termsOf } from "../../setup/house-rules";
import { askAboutServer, LinkForOthers } from "../../setup/reach";
import { openTable } from "../../setup/tables";
import { seconds } from "../../text/figures";
import { dotted, t } from "../../text/text";
import { Link, Name, useAnswer, WaitingButton } from "../../ui";
import { Figures, Page, Section } from "../../ui/page";
import type { Challenge, ChallengeAttempt } from "../../wire/types";
import { Missing } from "../missing/missing";

export function ChallengeScreen({ id }: { id: string }) {
  const { answer, error } = useAnswer(() =>
    Promise.all([ask<Challenge>(`/api/challenges/${id}`), askAboutServer()]),
  );
  if (!answer) return error ? <Missing id={error.code} /> : <main />;
  const [{ rules, auto, level, attempts }, server] = answer;
  const [game, ...houseRules] = termsOf({ rules, auto });
  const rows = attempts.map((attempt) => [
    <Name>{listedName(attempt)}</Name>,
    <Link to={`/g/${attempt.game}#review`}>{verdict(attempt)}</Link>,
    seconds(attempt.duration_ms),
  ]);
  return (
    <Page title={t("challenge.title")}>
      <Section title={dotted(game, t("level.short", { count: level }))}>
        {houseRules.length > 0 && <p class="remarks">{dotted(...houseRules)}</p>}
        <p>{t("challenge.about")}</p>
        <WaitingButton
          label={t("challenge.play")}
          look="primary"
          onClick={() => openTable({ challenge: id })}
        />
        <Figures head={[t("challenge.player"), t("challenge.result"), t("challenge.time")]} rows={rows} />
        {server && <LinkForOthers server={server} path={`/c/${id}`} label={t("challenge.link")} />}
      </Section>
    </Page>
  );
}

function verdict({ won, by, points, cards_left }: ChallengeAttempt) {
  const score = points && { own: points[0], other: points[1] };
  if (by !== "cards") {
    const ending = t(won ? "challenge.won.forfeit" : `challenge.${by}`);
    return score ? t("challenge.endedAt", { ending, ...score }) : ending;
  }
  if (score) return t(won ? "challenge.won.points" : "challenge.lost.points", score);
  return t(won ? "challenge.won" : "challenge.lost", { count: cards_left[won ? 1 : 0] });
}
