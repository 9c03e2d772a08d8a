import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync, readdirSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { messageOf } from "../model/errors.js";

const MEGABYTE = 1024 * 1024;
const MAX_FILE_MEGABYTES = 4;
/** Code past the limit above is still searched, to learn whether it matters. */
const MAX_SEARCHED_MEGABYTES = 64;
/** What decoding leaves of a byte that is not UTF-8. */
const UNDECODED = "\uFFFD";

/** One buffer for all files saves an allocation and a `stat` for each, and bounds what a huge file can cost. */
const buffer = Buffer.allocUnsafeSlow(MAX_FILE_MEGABYTES * MEGABYTE + 1);

/** Neither member is set for a file that does not exist. */
export interface Content {
  /** The bytes as Latin-1. Those of a UTF-16 file are first converted to UTF-8, so that searches work. */
  raw?: string;
  /** Why the file cannot be edited as text. */
  flaw?: string;
}

/** The bytes of a path whose name is not UTF-8. */
function encodedPath(path: string): Buffer {
  if (!path.includes(UNDECODED)) return Buffer.from(path);
  const directory = encodedPath(dirname(path));
  const name = readdirSync(directory, "buffer").find((entry) => entry.toString() === basename(path));
  return Buffer.concat([directory, Buffer.from(sep), name ?? Buffer.from(basename(path))]);
}

function withFile<T>(path: string | Buffer, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, "r");
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function fill(descriptor: number): Buffer {
  let length = 0;
  for (let count = -1; count !== 0; length += count) {
    count = readSync(descriptor, buffer, length, buffer.length - length, null);
  }
  return buffer.subarray(0, length);
}

function contentOf(bytes: Buffer): Content {
  if (isUtf8(bytes)) return { raw: bytes.toString("latin1") };
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  const searchable = encoding ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
  return { raw: searchable.toString("latin1"), flaw: "not UTF-8" };
}

function readWithin(path: string | Buffer, isCode: boolean): Content {
  return withFile(path, (descriptor) => {
    const bytes = fill(descriptor);
    if (bytes.length < buffer.length) return contentOf(bytes);
    const isSearched = isCode && fstatSync(descriptor).size <= MAX_SEARCHED_MEGABYTES * MEGABYTE;
    return { ...(isSearched && contentOf(readFileSync(path))), flaw: `larger than ${MAX_FILE_MEGABYTES} MB` };
  });
}

export function readContent(path: string, isCode: boolean): Content {
  try {
    const encoded = path.includes(UNDECODED) ? encodedPath(path) : undefined;
    if (!encoded || isUtf8(encoded)) return readWithin(path, isCode);
    return { ...readWithin(encoded, isCode), flaw: "named in an encoding other than UTF-8" };
  } catch (error) {
    // git still lists a file that was deleted and not yet staged.
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? {} : { flaw: `cannot be read (${code ?? messageOf(error)})` };
  }
}

/** Enough of a file to hold its first line. Empty if it cannot be read. */
export function readStart(path: string): string {
  try {
    return withFile(path, (descriptor) => buffer.toString("latin1", 0, readSync(descriptor, buffer, 0, 200, 0)));
  } catch {
    return "";
  }
}

/** From bytes as Latin-1 to the text that they spell in UTF-8. */
export function decode(raw: string): string {
  return /[\x80-\xff]/.test(raw) ? Buffer.from(raw, "latin1").toString() : raw;
}
