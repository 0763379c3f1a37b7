// Each player's face. Until they have chosen one, it is the animal in their offered name.

import { t } from "../text/text.js";
import { remember, settings } from "./settings.js";

/** The pictures in `art/faces/` that a player can choose, in the order of the text `name.animals`. */
export const FACES = "fox otter hare owl lynx panda robin tiger seal badger squirrel frog".split(" ");

/**
 * The face that goes with an offered name. Any other name has none.
 * @param {string} name
 * @returns {string | undefined}
 */
export function faceForName(name) {
  const [adjective, animal, more] = name.split(" ");
  if (more || !t("name.adjectives").split(" ").includes(adjective)) return undefined;
  return FACES[t("name.animals").split(" ").indexOf(animal)];
}

/**
 * An offered name follows the face: Quick Fox becomes Quick Owl. Any other name stays.
 * @param {string} name
 * @param {string} face
 */
export function nameForFace(name, face) {
  if (!faceForName(name)) return name;
  return `${name.split(" ")[0]} ${t("name.animals").split(" ")[FACES.indexOf(face)]}`;
}

/** @param {string} key */
export function hasChosenFace(key) {
  return FACES.includes(settings.faces[key]);
}

/** @param {string} key */
export function faceOf(key, name = `${settings.players[key]}`) {
  if (hasChosenFace(key)) return settings.faces[key];
  const lot = [...key].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return faceForName(name) ?? FACES[lot % FACES.length];
}

/**
 * @param {string} key
 * @param {string} face
 */
export function saveFace(key, face) {
  remember({ faces: { ...settings.faces, [key]: face } });
}
