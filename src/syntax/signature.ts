/** A Bloom filter of a text's runs of three characters, which shows at once that most words do not occur in it. */

const RUN = 3;
const MIN_BITS = 256;
const MAX_BITS = 1 << 18;

function forEachRun(text: string, visit: (hash: number) => void): void {
  let run = 0;
  for (let index = 0; index < text.length; index++) {
    run = ((run << 8) | (text.charCodeAt(index) & 0xff)) & 0xffffff;
    if (index >= RUN - 1) visit(Math.imul(run, 0x9e3779b1) >>> 12);
  }
}

export function hashesOf(word: string): number[] {
  const hashes: number[] = [];
  forEachRun(word, (hash) => hashes.push(hash));
  return hashes;
}

export class Signature {
  private readonly bytes: Uint8Array;
  private readonly mask: number;

  constructor(text: string) {
    const bits = Math.min(MAX_BITS, 2 ** Math.ceil(Math.log2(Math.max(MIN_BITS, text.length))));
    const [bytes, mask] = [new Uint8Array(bits / 8), bits - 1];
    forEachRun(text, (hash) => {
      bytes[(hash & mask) >> 3]! |= 1 << (hash & 7);
    });
    [this.bytes, this.mask] = [bytes, mask];
  }

  /** False only if the word with these hashes is not in the text. */
  mayHave(hashes: readonly number[]): boolean {
    return hashes.every((hash) => (this.bytes[(hash & this.mask) >> 3] as number) & (1 << (hash & 7)));
  }
}
