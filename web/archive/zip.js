// Reads a ZIP file in place, one member at a time, so that a history of any length opens with no upload.

/** @typedef {{name: string, comment: string, read: (mostBytes: number) => Promise<Blob>}} Member */

/** Why a ZIP file or one of its members can't be read. The message names a text. */
export class ZipError extends Error {}

const MEMBER_SIGNATURE = 0x04034b50;
const DIRECTORY_SIGNATURE = 0x02014b50;
const END_SIGNATURE = 0x06054b50;
const MEMBER_HEADER_BYTES = 30;
const DIRECTORY_ENTRY_BYTES = 46;
const END_BYTES = 22;
const LONGEST_COMMENT_BYTES = 0xffff;
const [STORED, DEFLATED] = [0, 8];

/** @param {Blob} file */
export async function isZip(file) {
  const start = await bytesOf(file, 0, 4);
  return start.byteLength === 4 && [MEMBER_SIGNATURE, END_SIGNATURE].includes(start.getUint32(0, true));
}

/**
 * @param {Blob} file
 * @returns {Promise<Member[]>}
 */
export async function membersOf(file) {
  const directory = await directoryOf(file);
  const members = [];
  for (let at = 0; at < directory.byteLength; ) {
    /** @param {number} offset */
    const short = (offset) => directory.getUint16(at + offset, true);
    /** @param {number} offset */
    const long = (offset) => directory.getUint32(at + offset, true);
    const nameAt = at + DIRECTORY_ENTRY_BYTES;
    if (nameAt > directory.byteLength || long(0) !== DIRECTORY_SIGNATURE) throw new ZipError("zip.damaged");
    const commentAt = nameAt + short(28) + short(30);
    const [name, comment] = [textOf(directory, nameAt, short(28)), textOf(directory, commentAt, short(32))];
    const place = { isEncrypted: (short(8) & 1) === 1, method: short(10), size: long(20), start: long(42) };
    members.push({ name, comment, read: (/** @type {number} */ mostBytes) => read(file, place, mostBytes) });
    at = commentAt + short(32);
  }
  return members;
}

/**
 * The list of members. A record at the very end of the file, before any comment, says where it is.
 * @param {Blob} file
 */
async function directoryOf(file) {
  const tailBytes = Math.min(file.size, END_BYTES + LONGEST_COMMENT_BYTES);
  const tail = await bytesOf(file, file.size - tailBytes, tailBytes);
  for (let at = tailBytes - END_BYTES; at >= 0; at--) {
    if (tail.getUint32(at, true) !== END_SIGNATURE) continue;
    const [size, start] = [tail.getUint32(at + 12, true), tail.getUint32(at + 16, true)];
    if (start + size <= file.size) return bytesOf(file, start, size);
  }
  throw new ZipError("zip.damaged");
}

/**
 * A member's content. It stops soon after `mostBytes`, since a small file can unpack to gigabytes.
 * @param {Blob} file
 * @param {{isEncrypted: boolean, method: number, size: number, start: number}} place
 * @param {number} mostBytes
 */
async function read(file, { isEncrypted, method, size, start }, mostBytes) {
  if (isEncrypted || (method !== STORED && method !== DEFLATED)) throw new ZipError("zip.unsupported");
  const header = await bytesOf(file, start, MEMBER_HEADER_BYTES);
  if (header.byteLength < MEMBER_HEADER_BYTES) throw new ZipError("zip.damaged");
  const from = start + MEMBER_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = file.slice(from, from + size).stream();
  const reader = (method === STORED ? packed : packed.pipeThrough(inflater())).getReader();
  const chunks = [];
  for (let length = 0; length <= mostBytes; ) {
    const { value } = await reader.read().catch(() => Promise.reject(new ZipError("zip.damaged")));
    if (!value) break;
    chunks.push(value);
    length += value.length;
  }
  reader.cancel().catch(() => {});
  return new Blob(chunks);
}

/**
 * @param {DataView<ArrayBuffer>} bytes
 * @param {number} start
 * @param {number} length
 */
function textOf(bytes, start, length) {
  return new TextDecoder().decode(bytes.buffer.slice(start, start + length));
}

function inflater() {
  try {
    return new DecompressionStream("deflate-raw");
  } catch {
    // Safari has it only from version 16.4.
    throw new ZipError("zip.unsupported");
  }
}

/**
 * @param {Blob} file
 * @param {number} start
 * @param {number} length
 */
async function bytesOf(file, start, length) {
  return new DataView(await file.slice(start, start + length).arrayBuffer());
}
