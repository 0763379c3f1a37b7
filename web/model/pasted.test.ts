// Codes and links, in the forms in which people and their apps pass them on.

import { expect, test } from "vitest";
import { CUT_INVITATION, hostNameIn, invitationPath } from "./invitation";
import { codeIn, invitationIn, linkIn } from "./pasted";

const [ID, KEY] = ["0123456789abcdef01234567", "00ff".repeat(8)];
const SITE = "https://cards.example/spit";
const LINK = `${SITE}/t/${ID}`;
const FRIENDS_PATH = invitationPath("0123456789abcdef".repeat(6), "Zsófi & 芳");
const FRIENDS_LINK = `${SITE}/?#join-${FRIENDS_PATH.slice(3)}`;

const formsOf = (
  link: string,
  wrapped = encodeURIComponent(link),
  head = link.slice(0, 40),
  tail = link.slice(40),
) => [
  link,
  `  ${link}/\n`,
  `Come and play: ${link}. See you at 7!`,
  `Gyere játszani: „${link}”`,
  `<${link}>`,
  `[Spit](${link})`,
  `${link}?fbclid=Iw_AR-3&utm_source=chat#_=_`,
  `${link}and bring the cards`,
  link.toUpperCase(),
  `\u200e\u2068${head}\u200b${tail}\u2069`,
  `> ${head}\n> ${tail}`,
  `${head}=\r\n${tail}`,
  `https://out.example/l.php?u=${wrapped}&h=AT0`,
  `https://safe.example/?url=${encodeURIComponent(`https://out.example/url?q=${wrapped}`)}&data=05%7C`,
  `https://filter.example/v3/__${link}__;!!abc$`,
  `100% fun %E2 ${link}`,
];

test.each(formsOf(LINK))("a table's link is found in %j", (text) => {
  expect(linkIn(text)).toEqual({ path: `/t/${ID}`, site: SITE });
});

test.each([
  ...formsOf(FRIENDS_LINK),
  FRIENDS_LINK.replace("?#", "#"),
  FRIENDS_LINK.replace("?#", "?fbclid=Iw_AR-3#"),
  FRIENDS_LINK.replace("#", "%23"),
  FRIENDS_LINK.replaceAll("-", "–"),
  FRIENDS_LINK.replace("?#", `?/t/${ID}#`),
  `${FRIENDS_LINK.slice(0, -1)} be quick`,
  FRIENDS_LINK.replace(/.{9}$/, "\n$&"),
])("a friend's invitation is found in %j", (text) => {
  const { path = "", site } = invitationIn(text) ?? {};
  expect([path, hostNameIn(path), site]).toEqual([FRIENDS_PATH, "Zsófi & 芳", `${SITE}/`]);
});

test("an invitation that has lost its end still works, until its code is cut", () => {
  const pathOf = (digits: number) =>
    invitationIn(FRIENDS_LINK.slice(0, FRIENDS_LINK.indexOf("join-") + 5 + digits))?.path;
  expect([96, 99, 103].map((digits) => hostNameIn(`${pathOf(digits)}`))).toEqual(["", "Z", ""]);
  expect(pathOf(96)).toBe(`${FRIENDS_PATH.slice(0, 3 + 96)}--`);
  expect([pathOf(95), invitationIn(LINK)]).toEqual([CUT_INVITATION, null]);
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
