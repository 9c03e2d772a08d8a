/** Bounds the work that all questions about one thing may cost together. */

/** One instance, as a stack trace is costly. */
export const TOO_TANGLED = new Error("too tangled");

const STEPS_PER_ROW = 500;

let payer: Allowance | undefined;

export class Allowance {
  readonly tables = new Set<object>();

  constructor(public steps: number) {}

  /** Runs `work` at this allowance's cost. A question that is asked once the steps are spent throws `TOO_TANGLED`. */
  charge<T>(work: () => T): T {
    const outer = payer;
    // oxlint-disable-next-line typescript/no-this-alias -- it stands for the innermost charge
    payer = this;
    try {
      return work();
    } finally {
      payer = outer;
    }
  }

  /** As `charge`, with `otherwise` in place of the error. */
  attempt<T>(work: () => T, otherwise: () => T): T {
    try {
      return this.charge(work);
    } catch (error) {
      if (error !== TOO_TANGLED) throw error;
      return otherwise();
    }
  }
}

export function pay(steps: number): void {
  if (payer) payer.steps -= steps;
}

/** A long table is no tangle, so its rows bring steps of their own. */
export function grantFor(table: object, rows: number): void {
  if (!payer || payer.tables.has(table)) return;
  payer.tables.add(table);
  payer.steps += STEPS_PER_ROW * rows;
}

/** Call it between questions only: half an answer must not be taken for a whole one. */
export function giveUpIfSpent(): void {
  if (payer && payer.steps < 0) throw TOO_TANGLED;
}
