import { t } from "../text/text";
import type { Parent } from "./parts";
import { Cards } from "./pictures";
import "./laying.css";

/** The wait for a table. It shows the game's one rule, as cards that are laid on each other. */
export function Laying({ title = t("table.connecting"), children }: Parent & { title?: string }) {
  return (
    <div class="laying">
      <h1>{title}</h1>
      {children}
      <div class="laid" aria-hidden="true">
        <Cards cards="6C 7H 8S 7D" />
      </div>
      <p class="one-rule">{t("table.oneRule")}</p>
    </div>
  );
}
