import type { Parent } from "./parts";
import { Cards } from "./pictures";
import "./notice.css";

/** A screen that has one thing to say. */
export function Notice({ title, cards = "4S QH 4C", children }: Parent & { title: string; cards?: string }) {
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
