// The member bar below the cards, for a table of more than two.

import { useComputed } from "@preact/signals";
import { isGathering, isPasserBy, isUpNext, lineUp, partOf } from "../../../model/company";
import { changedRules } from "../../../setup/house-rules";
import { dotted, t } from "../../../text/text";
import { Button, Name, Row } from "../../../ui";
import type { Props } from "../at-table";
import { keepTypedNames, questionFor } from "./identity";
import { Face, nameOf, Person, partText } from "./person";
import { contestText, turnRequest } from "./turns";
import "./dock.css";

/** A player's cards never move: for them it comes only with a panel, and lies over the board. */
export function Dock({ at, hasPanel }: Props & { hasPanel: boolean }) {
  const { model } = at;
  const { table, seats, connection } = model;
  const isGathered = isGathering(table);
  const question = !hasPanel && questionFor(at);
  if ((seats.length > 0 && !hasPanel) || !(isGathered || question)) return null;
  return (
    <fieldset
      class="dock"
      tabIndex={-1}
      aria-label={t("people.dock")}
      data-seated={seats.length > 0 || undefined}
      disabled={connection !== "online"}
    >
      {question && <div class="asking">{question}</div>}
      {isGathered && (
        <>
          {table.phase === "setup" && !hasPanel && <ComingGame at={at} />}
          <ul class="line-up" tabIndex={0} aria-label={t("people.title")}>
            {lineUp(table).map(
              (member) =>
                !isPasserBy(table, member) && (
                  <li key={member.id} data-part={partOf(table, member)}>
                    <Person model={model} id={member.id} remark={partText(model, member)} />
                  </li>
                ),
            )}
          </ul>
          <Row>
            {table.yours.map((id) => (
              <TurnButton key={id} at={at} id={id} />
            ))}
          </Row>
        </>
      )}
    </fieldset>
  );
}

/** For a watcher, what the two players read above their cards. */
function ComingGame({ at: { model } }: Props) {
  const { table } = model;
  const rules = useComputed(() =>
    dotted(...changedRules({ rules: model.view.rules, auto: model.table.auto })),
  );
  return <p>{dotted(table.contest && contestText(model), rules.value)}</p>;
}

/** "I'm next", for one of this device's members who could say it. */
function TurnButton({ at, id }: Props & { id: string }) {
  const { model } = at;
  const { table } = model;
  const request = turnRequest(at, id);
  // Sitting a round out is left to the list of people, but for someone who may have come only to watch.
  const mayDecline = isUpNext(table, id) && table.members.some((one) => one.id === id && one.games === 0);
  if (!request || (table.format === "round_robin" && !request.wanted && !mayDecline)) return null;
  const act = () => {
    keepTypedNames(at);
    request.act();
  };
  const look = request.wanted ? "small primary" : "small on-felt";
  if (table.yours.length === 1) return <Button label={request.label} look={look} onClick={act} />;
  return (
    <Button look={`with-face ${look}`} onClick={act}>
      <Face model={model} id={id} />
      <span>
        <small>
          <Name>{nameOf(model, id)}</Name>
        </small>{" "}
        {request.label}
      </span>
    </Button>
  );
}
