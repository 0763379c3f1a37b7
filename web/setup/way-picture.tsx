import { Cards, Icon } from "../ui";
import { type Setup, wayOf } from "./ways";
import "./way-picture.css";

const CARDS = {
  standard: "JC QH KS",
  twenty: "TS TH",
  jokers: "XB XR",
  twenty_one: "TS TH XR",
  junior: "AS 2H 3C",
};

/** A way to play, for someone who can't read its name. */
export function WayPicture({ rules }: Pick<Setup, "rules">) {
  const way = wayOf(rules);
  return (
    <span key={way} class="way-picture" data-way={way}>
      {way === "no_slap" ? <Icon name="hand" /> : <Cards cards={CARDS[way]} junior={way === "junior"} />}
    </span>
  );
}
