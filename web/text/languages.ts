/**
 * The languages, each with the words of the names that it offers. These are here and not among its texts,
 * since a name that was offered in one language is still known by its animal in another.
 */
export const LANGUAGES: Record<string, { adjectives: string[]; animals: string[] }> = {
  en: {
    adjectives: "Quick Brave Merry Clever Lucky Sunny Nimble Jolly Bold Swift".split(" "),
    animals: "Fox Otter Hare Owl Lynx Panda Robin Tiger Seal Badger Squirrel Frog".split(" "),
  },
  hu: {
    adjectives: "Fürge Bátor Vidám Okos Ügyes Huncut Gyors Merész Cseles Kedves".split(" "),
    animals: "Róka Vidra Nyúl Bagoly Hiúz Panda Vörösbegy Tigris Fóka Borz Mókus Béka".split(" "),
  },
};

/** @param chosen Empty to follow the browser. */
export function languageFor(chosen: string) {
  const preferred = [chosen, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
  return preferred.find((candidate) => Object.keys(LANGUAGES).includes(candidate)) ?? "en";
}
