// The names that are offered so that nobody has to fill in a form, such as Brave Frog, and their faces.

import { LANGUAGES } from "../text/languages";
import { language } from "../text/text";

/** The pictures in `art/faces/` that a player can choose, in the order of each language's animals. */
export const FACES = "fox otter hare owl lynx panda robin tiger seal badger squirrel frog".split(" ");

export function namesToOffer() {
  const { adjectives, animals } = LANGUAGES[language()];
  return adjectives.flatMap((adjective) => animals.map((animal) => `${adjective} ${animal}`));
}

/** The animals of the language in which a name is offered. No other name has any. */
function animalsOf(name: string) {
  const [adjective, animal, ...more] = name.split(" ");
  return Object.values(LANGUAGES).find(
    ({ adjectives, animals }) => adjectives.includes(adjective) && animals.includes(animal) && !more.length,
  )?.animals;
}

/** The face that goes with an offered name. Any other name has none. */
export function faceForName(name: string) {
  const animals = animalsOf(name);
  return animals && FACES[animals.indexOf(name.split(" ")[1])];
}

/** An offered name follows the face: Quick Fox becomes Quick Owl. Any other name stays. */
export function nameForFace(name: string, face: string) {
  const animals = animalsOf(name);
  return animals ? `${name.split(" ")[0]} ${animals[FACES.indexOf(face)]}` : name;
}
