// The files that hold games: a record, or the ZIP file of records that "Download my games" makes.

/** @import { Member } from "./zip.js" */
import { t } from "../text/text.js";
import { button, h } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { isZip, membersOf, ZipError } from "./zip.js";

export const LARGEST_RECORD_BYTES = 8 * 2 ** 20;

/**
 * A button of our own, since the browser's is in the browser's language.
 * @param {(file: File) => void} chosen
 */
export function filePicker(chosen) {
  const input = h("input", {
    type: "file",
    hidden: true,
    accept: ".json,.zip,application/json,application/zip",
  });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Clear the field, or choosing the same file again once it is mended would fire no event.
    input.value = "";
    if (file) chosen(file);
  });
  return h(
    "div",
    { class: "stack" },
    input,
    button(t("replay.choose"), () => input.click(), "primary"),
  );
}

/**
 * @param {File} file
 * @returns {Promise<Member[]>}
 */
export async function recordsIn(file) {
  if (!(await isZip(file)))
    return [{ name: file.name, comment: "", read: async (mostBytes) => file.slice(0, mostBytes + 1) }];
  const records = (await membersOf(file)).filter(({ name }) => /(^|\/)[^./][^/]*\.json$/i.test(name));
  if (records.length === 0) throw new ZipError("zip.empty");
  return records;
}

/**
 * One that is too large comes cut short, just past the limit.
 * @param {Member} member
 */
export function readRecord(member) {
  return member.read(LARGEST_RECORD_BYTES);
}

/** @param {unknown} error */
export function explainFile(error) {
  return error instanceof ZipError ? t(error.message) : explain(error);
}
