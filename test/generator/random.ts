import { createHash } from "node:crypto";

/** A small seeded source of choices (mulberry32), so that a seed names one program for good. */
export class Random {
  private names = 0;
  private state: number;

  constructor(seed: string) {
    this.state = createHash("sha256").update(seed).digest().readInt32BE();
  }

  below(bound: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % bound;
  }

  pick<T>(choices: readonly T[]): T | undefined {
    return choices.length === 0 ? undefined : choices[this.below(choices.length)];
  }

  /** A name that is new to the program, and that says nothing true about what it names. */
  name(): string {
    return `${this.pick(["model", "mock", "test", "logger", "legacy", "openai", "item"])}${++this.names}`;
  }
}
