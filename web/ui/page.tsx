// What the screens about finished games share.

import type { ComponentChildren } from "preact";
import { t } from "../text/text";
import { explain } from "./errors";
import type { Parent } from "./parts";
import { Icon } from "./pictures";
import { Link, useReturnToPlace } from "./router";
import "./page.css";

type Titled = Parent & { title: string };

export function HomeLink() {
  return (
    <Link to="/" look="icon-button" label={t("home")}>
      <Icon name="home" />
    </Link>
  );
}

/** @param isComplete Whether all that it waits for has come, so that Back can return to a place on it. */
export function Page({ title, children, isComplete = true }: Titled & { isComplete?: boolean }) {
  useReturnToPlace(isComplete);
  return (
    <main class="archive">
      <div class="column">
        <div class="heading">
          <HomeLink />
          <h1>{title}</h1>
        </div>
        {children}
      </div>
    </main>
  );
}

export function Section({ title, children }: Titled) {
  return (
    <div class="paper">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Failure({ error }: { error: unknown }) {
  return (
    <p class="paper" role="alert">
      {explain(error)}
    </p>
  );
}

/** A table whose first column names its rows. */
export function Figures({
  head,
  rows,
  look = "",
}: {
  head?: ComponentChildren[];
  rows: ComponentChildren[][];
  look?: string;
}) {
  return (
    <table class={`figures ${look}`}>
      {head && (
        <thead>
          <tr>{head.map((title) => (title ? <th scope="col">{title}</th> : <td />))}</tr>
        </thead>
      )}
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr>
            <th scope="row">{name}</th>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
