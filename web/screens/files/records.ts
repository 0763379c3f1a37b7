// The files that hold games: a record, or the ZIP file of records that "Download my games" makes.

import { t } from "../../text/text";
import { explain, lazily } from "../../ui";

export const LARGEST_RECORD_BYTES = 8 * 2 ** 20;

/** `read` stops just past the limit, since a small file can unpack to gigabytes. */
export type RecordFile = { name: string; comment: string; read: () => Promise<Blob> };

/** Why a ZIP file or one of its records can't be read. The message names a text. */
class ZipError extends Error {}

export async function isZip(file: Blob) {
  return (await file.slice(0, 2).text()) === "PK";
}

export async function recordsIn(file: File): Promise<RecordFile[]> {
  if (!(await isZip(file)))
    return [{ name: file.name, comment: "", read: async () => file.slice(0, LARGEST_RECORD_BYTES + 1) }];
  const { filesIn, isUnsupported } = await lazily(import("./zip"));
  const fail = (error: Error) =>
    Promise.reject(new ZipError(isUnsupported(error) ? "zip.unsupported" : "zip.damaged"));
  const records = (await filesIn(file).catch(fail)).filter(({ name }) =>
    /(^|\/)[^./][^/]*\.json$/i.test(name),
  );
  if (records.length === 0) throw new ZipError("zip.empty");
  return records.map((record) => ({ ...record, read: () => record.read(LARGEST_RECORD_BYTES).catch(fail) }));
}

export function explainFile(error: unknown) {
  return error instanceof ZipError ? t(error.message) : explain(error);
}
