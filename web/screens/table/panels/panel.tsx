import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isDialogOpen, type Parent } from "../../../ui";
import type { Props } from "../at-table";
import { questionFor } from "../family/identity";
import "./panel.css";

type PanelProps = Props & Parent & { title: string; picture?: ComponentChildren };

/** A question about who someone is comes before all else that a panel offers. */
export function Panel({ at, title, picture, children }: PanelProps) {
  const section = useRef<HTMLElement>(null);
  const isUnderDialog = isDialogOpen.value;
  // The focus goes to the panel and not to its button, which a player still hammering on Space would press.
  useLayoutEffect(() => {
    if (!isUnderDialog && !section.current?.contains(document.activeElement))
      section.current?.focus({ preventScroll: true });
  }, [isUnderDialog]);
  return (
    <section ref={section} class="panel" tabIndex={-1} aria-label={title}>
      {picture && <div class="panel-picture">{picture}</div>}
      <h2>{title}</h2>
      {at.model.connection === "online" && questionFor(at)}
      {children}
    </section>
  );
}
