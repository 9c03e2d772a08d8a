/** The lines of a file with its secrets hidden. Only those that are asked for are searched. */
import { lastAtMost, lineStarts, splitLines } from "./lines.js";
import { remember } from "./remember.js";
import { maskSecrets } from "./secrets.js";

/** What marks a value as a secret stands no further before it, unless it is the header of a private key. */
const LEAD_LENGTH = 200;

export class MaskedLines {
  private readonly starts: number[];
  private readonly hasPrivateKey: boolean;
  private readonly stretches = new Map<string, string>();

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {
    this.starts = lineStarts(text);
    this.hasPrivateKey = text.includes("PRIVATE KEY-----");
  }

  /** Lines `first` up to `end`, 0-based, with their terminators. */
  slice(first: number, end: number): string[] {
    const { text, starts } = this;
    const [start = text.length, stop = text.length] = [starts[first], starts[end]];
    const from = this.hasPrivateKey ? 0 : (starts[lastAtMost(starts, start - LEAD_LENGTH)] ?? 0);
    const to = this.hasPrivateKey ? text.length : stop;
    const masked = remember(this.stretches, `${from} ${to}`, () => maskSecrets(text.slice(from, to), this.file));
    return splitLines(masked.slice(start - from, stop - from));
  }
}
