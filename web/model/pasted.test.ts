// Codes and links, in the forms in which people and their apps pass them on.

import { expect, test } from "vitest";
import { codeIn, linkIn } from "./pasted";

const [ID, KEY] = ["0123456789abcdef01234567", "00ff".repeat(8)];
const SITE = "https://cards.example/spit";
const LINK = `${SITE}/t/${ID}`;
const WRAPPED = encodeURIComponent(LINK);
const [HEAD, TAIL] = [LINK.slice(0, 40), LINK.slice(40)];

test.each([
  LINK,
  `  ${LINK}/\n`,
  `Come and play: ${LINK}. See you at 7!`,
  `Gyere játszani: „${LINK}”`,
  `<${LINK}>`,
  `[Spit](${LINK})`,
  `${LINK}?fbclid=Iw_AR-3&utm_source=chat#_=_`,
  `${LINK}and bring the cards`,
  LINK.toUpperCase(),
  `\u200e\u2068${HEAD}\u200b${TAIL}\u2069`,
  `> ${HEAD}\n> ${TAIL}`,
  `${HEAD}=\r\n${TAIL}`,
  `https://out.example/l.php?u=${WRAPPED}&h=AT0`,
  `https://safe.example/?url=${encodeURIComponent(`https://out.example/url?q=${WRAPPED}`)}&data=05%7C`,
  `https://filter.example/v3/__${LINK}__;!!abc$`,
  `100% fun %E2 ${LINK}`,
])("an invitation is found in %j", (text) => {
  expect(linkIn(text)).toEqual({ path: `/t/${ID}`, site: SITE });
});

test.each([
  [`cards.example/t/${ID}`, `/t/${ID}`, null],
  [`${ID}.`, `/t/${ID}`, null],
  [LINK.slice(0, -9), `/t/${ID.slice(0, -9)}`, SITE],
  [`http://[::1]:7748/c/${ID})`, `/c/${ID}`, "http://[::1]:7748/"],
  [`${SITE}/g/${ID}#review`, `/g/${ID}`, SITE],
  [`It's me: ${SITE}/players#${KEY}.`, `/players#${KEY}`, SITE],
  [`${SITE}/players%23${KEY.slice(0, 25)} ${KEY.slice(25)}`.toUpperCase(), `/players#${KEY}`, SITE],
  [`${SITE}/players?utm_source=chat#A-programs_OwnKey-12345`, "/players#A-programs_OwnKey-12345", SITE],
  [`${SITE}/players#${KEY.slice(0, 9)}`, `/players#${KEY.slice(0, 9)}`, SITE],
])("%j leads to %s", (text, path, site) => {
  expect(linkIn(text)).toEqual({ path, site });
});

test.each(["https://cards.example/", "CDF 479"])("%j holds no link", (text) => {
  expect(linkIn(text)).toBeNull();
});

test.each([
  ...["cdf479", " CDF\u00a0479 ", "cdf–479.", "C D F 4 7 9", "ＣＤＦ４７９", "“CDF-479”", "Try CDF 479"],
  ...["Please type CDF 479 at 192.168.1.7:7748", "why try cdf479?", "CDF 479, or try www.cards.example"],
])("the code is found in %j", (text) => {
  expect(codeIn(text)).toBe("CDF479");
});

test("what was meant for a code is passed on, and nothing else", () => {
  expect(["cdf47o", "CDF47", "...", "Come and play!"].map(codeIn)).toEqual(["CDF47O", null, null, null]);
});
