/** A Bloom filter of a text's runs of four bytes, which shows at once that most words do not occur in it. */

const RUN = 4;
/** Only runs at even offsets go in, so a word is looked for both ways. */
const STRIDE = 2;
const MIN_BITS = 256;
const MAX_BITS = 1 << 18;

/** For each offset that a word can have, the runs that the filter would then hold. */
export type Hashes = number[][];

let scratch = Buffer.alloc(0);

/** The text is bytes as Latin-1. The view lasts until the next call. */
function viewOf(text: string): DataView {
  if (scratch.length < text.length) scratch = Buffer.allocUnsafeSlow(2 * text.length);
  return new DataView(scratch.buffer, scratch.byteOffset, scratch.write(text, "latin1"));
}

function hashAt(view: DataView, offset: number): number {
  return Math.imul(view.getInt32(offset, true), 0x9e3779b1) >>> 14;
}

export function hashesOf(word: string): Hashes {
  const view = viewOf(word);
  const hashes: Hashes = Array.from({ length: STRIDE }, () => []);
  for (let offset = 0; offset + RUN <= word.length; offset++) hashes[offset % STRIDE]?.push(hashAt(view, offset));
  return hashes;
}

export class Signature {
  private readonly bytes: Uint8Array;
  private readonly mask: number;

  constructor(text: string) {
    const bits = Math.min(MAX_BITS, 2 ** Math.ceil(Math.log2(Math.max(MIN_BITS, text.length))));
    const [bytes, mask, view] = [new Uint8Array(bits / 8), bits - 1, viewOf(text)];
    for (let offset = text.length - RUN - (text.length % STRIDE); offset >= 0; offset -= STRIDE) {
      const hash = hashAt(view, offset);
      bytes[(hash & mask) >> 3]! |= 1 << (hash & 7);
    }
    [this.bytes, this.mask] = [bytes, mask];
  }

  /** False only if the word with these hashes is not in the text. */
  mayHave(hashes: Hashes): boolean {
    for (const runs of hashes) if (this.hasAll(runs)) return true;
    return false;
  }

  private hasAll(runs: readonly number[]): boolean {
    for (const hash of runs) if (!((this.bytes[(hash & this.mask) >> 3] as number) & (1 << (hash & 7)))) return false;
    return true;
  }
}
