// Reads the table as a player would, with jokers or in Junior too, and gives the phase and the point to tap next.
(seat) => {
  const find = (selector) => document.querySelector(selector);
  const place = (name) => find(`[data-place="${name}"]`);
  const rank = (element) => "A23456789TJQKX".indexOf(element?.querySelector("[data-card]")?.dataset.card[0]);
  const JOKER = 13;
  const fits = (one, top) => [one, top].includes(JOKER) || [1, 12].includes(Math.abs(top - one));
  const covered = (element) => !element.querySelector(".back").hidden;
  const phase = find("[data-phase]")?.dataset.phase;
  const centre = [place("centre-0"), place("centre-1")];
  const own = [...document.querySelectorAll(`[data-place^="pile-${seat}"]`)];

  function choose() {
    if (!phase || !find(".overlay").hidden) return null;
    if (find(".pickable")) {
      const [left, right] = centre.map((pile) => pile.querySelector(".edges").offsetHeight);
      const pile = left <= right ? 0 : 1;
      return find(`.pad[data-seat="${seat}"][data-pile="${pile}"]:not([hidden])`) ?? centre[pile];
    }
    const call = find(`[data-action=spit][data-seat="${seat}"][aria-disabled=false]`);
    if (call || phase !== "play") return call;
    const tops = centre.map(rank).filter((top) => top >= 0);
    const faceUp = own.filter((pile) => rank(pile) >= 0);
    const fitting = faceUp.find((pile) => tops.some((top) => fits(rank(pile), top)));
    const space = own.some((pile) => rank(pile) < 0 && !covered(pile));
    const stock = place(`stock-${seat}`);
    if (place("side-0")) return fitting ?? (space && covered(stock) ? stock : null);
    const faceDown = own.find((pile) => rank(pile) < 0 && covered(pile) && !pile.matches(".turning"));
    return fitting ?? faceDown ?? (space ? faceUp.find(covered) : null);
  }

  const box = choose()?.getBoundingClientRect();
  return [phase, box && [box.x + box.width / 2, box.y + box.height / 2]];
};
