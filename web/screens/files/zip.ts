// zip.js, which is fetched only for a ZIP file. It reads one in place, so a history of any length opens.

import {
  BlobReader,
  configure,
  ERR_ENCRYPTED,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";

configure({ useWebWorkers: false });

export async function filesIn(zip: Blob) {
  const entries = await new ZipReader(new BlobReader(zip)).getEntries();
  return entries.flatMap((entry) =>
    entry.directory
      ? []
      : { name: entry.filename, comment: entry.comment, read: (mostBytes: number) => read(entry, mostBytes) },
  );
}

/** A file's content, cut off soon after `mostBytes`. */
async function read(entry: FileEntry, mostBytes: number) {
  const chunks: BlobPart[] = [];
  let size = 0;
  const gather = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > mostBytes) throw new RangeError("It is too large");
    },
  });
  await entry
    .getData(gather, { checkCrc32: true })
    .catch((error) => size > mostBytes || Promise.reject(error));
  return new Blob(chunks);
}

export function isUnsupported({ message }: Error) {
  return message === ERR_ENCRYPTED || message === ERR_UNSUPPORTED_COMPRESSION;
}
