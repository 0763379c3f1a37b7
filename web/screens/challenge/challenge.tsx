// One deal of Speed, and how each try at it went.

import { useMemo } from "preact/hooks";
import { ask } from "../../host/api";
import { isJunior } from "../../model/cards";
import { opponentName } from "../../model/ladder";
import { listedName } from "../../model/names";
import { isUnnamed } from "../../settings/faces";
import { settings } from "../../settings/settings";
import { keepTypedName, NameAndFace, OneRule } from "../../setup/greeting";
import { termsOf, wayName } from "../../setup/house-rules";
import { useChosenPlayer } from "../../setup/player-choice";
import { askForWays, LinkForOthers } from "../../setup/reach";
import { openTable } from "../../setup/tables";
import { seconds } from "../../text/figures";
import { dotted, t } from "../../text/text";
import { Link, Name, useAnswer, WaitingButton } from "../../ui";
import { Figures, Page, Section } from "../../ui/page";
import type { Challenge, ChallengeAttempt } from "../../wire/types";
import { Missing } from "../missing/missing";

export function ChallengeScreen({ id }: { id: string }) {
  const player = useChosenPlayer();
  // As it was on arrival, since the games have the name under which they were played.
  const ownName = useMemo(() => settings.players[player], [player]);
  const { answer, error } = useAnswer(() =>
    Promise.all([ask<Challenge>(`/api/challenges/${id}`), askForWays()]),
  );
  if (!answer) return error ? <Missing id={error.code} /> : <main />;
  const [{ rules, auto, level, attempts }, ways] = answer;
  const way = wayName(rules);
  const [game, ...houseRules] = termsOf({ rules, auto }).filter((term) => term !== way);
  const rows = attempts.map((attempt) => [
    <Name>{listedName(attempt)}</Name>,
    <Link to={`/g/${attempt.game}#review`}>{verdict(attempt)}</Link>,
    seconds(attempt.duration_ms),
  ]);
  const challenger = attempts[0] && listedName(attempts[0]);
  const isInvited = attempts[0]?.name && attempts.every(({ name }) => name !== ownName);
  const terms = dotted(game, way, opponentName(level));
  return (
    <Page title={t("challenge.title")}>
      <Section title={isInvited ? t("challenge.from", { name: challenger }) : terms}>
        <p class="remarks">{dotted(isInvited && terms, ...houseRules)}</p>
        <p>{t("challenge.about")}</p>
        {isInvited && <OneRule junior={isJunior(rules)} />}
        {isUnnamed(player) && <NameAndFace player={player} />}
        <WaitingButton
          label={t("challenge.play")}
          look="primary"
          onClick={() => keepTypedName(player) && openTable({ challenge: id })}
        />
        <Figures head={[t("challenge.player"), t("challenge.result"), t("challenge.time")]} rows={rows} />
        {ways && <LinkForOthers makesTables ways={ways} path={`/c/${id}`} label={t("challenge.link")} />}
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
