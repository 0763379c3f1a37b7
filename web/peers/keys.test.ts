// A kept table's link, and who its members are, must outlast every release.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { invitationIn } from "../model/pasted";

vi.stubGlobal("matchMedia", () => ({}));
const { remember } = await import("../settings/settings");
const { identityOf, invitationFor, keyAt, ownTableOf } = await import("./keys");

const { guest, host } = JSON.parse(readFileSync("tests/fixtures/friends-v1.json", "utf8"));
const [code] = Object.keys(guest.settings.invitations);

test("a stored host's key gives the same invitation, and knows no other", () => {
  remember({ hostKey: host.hostKey });
  expect(invitationIn(host.fragment)?.path).toContain(code);
  expect([invitationFor(host.table), ownTableOf(code)]).toEqual([code, host.table]);
  const others = [`${code.slice(0, -1)}0`, `1${code.slice(1)}`, `${code.slice(0, 64)}${host.table}00000000`];
  expect(others.map(ownTableOf)).toEqual([undefined, undefined, undefined]);
});

test("a guest shows the same key at the same host, and another at any other", () => {
  const { player } = guest.settings;
  expect({ key: keyAt(code.slice(0, 64), player), identity: identityOf(player) }).toEqual(guest.shown);
  expect(keyAt(code.slice(1, 65), player)).not.toBe(guest.shown.key);
});
