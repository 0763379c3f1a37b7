import type { ComponentChildren } from "preact";
import { Cards } from "./pictures";
import "./notice.css";

/** A screen that has one thing to say. */
export function Notice({
  title,
  cards = "4S QH 4C",
  children,
}: {
  title: string;
  cards?: string;
  children: ComponentChildren;
}) {
  return (
    <main class="home">
      <div class="fan">
        <Cards cards={cards} />
      </div>
      <div class="paper centred">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
