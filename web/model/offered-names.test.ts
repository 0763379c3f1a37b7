import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { LANGUAGES } from "../text/languages";
import { setLanguage } from "../text/text";
import { FACES, faceForName, nameForFace, namesToOffer } from "./offered-names";

test.each(Object.keys(LANGUAGES))("an offered name has the same face when the page is in %s", (code) => {
  setLanguage(code, {});
  expect(["Brave Frog", "Bátor Béka", "Brave Béka", "Brave Frog II", "Ada"].map(faceForName)).toEqual([
    "frog",
    "frog",
    undefined,
    undefined,
    undefined,
  ]);
  expect(["Brave Frog", "Bátor Béka", "Ada"].map((name) => nameForFace(name, "owl"))).toEqual([
    "Brave Owl",
    "Bátor Bagoly",
    "Ada",
  ]);
  expect(new Set(namesToOffer().map(faceForName))).toEqual(new Set(FACES));
});

test("each language that has texts has names to offer", () => {
  const files = readdirSync(new URL("../text", import.meta.url)).filter((name) => name.endsWith(".json"));
  expect(files).toEqual(
    Object.keys(LANGUAGES)
      .sort()
      .map((code) => `${code}.json`),
  );
});
