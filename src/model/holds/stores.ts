import { wording } from "./wording.js";

/** Reasons to hold that lie in what the new id must fit, in a database or for the compiler. */
export const STORE_HOLDS = {
  "column-lacks-id": wording({
    rule: "model",
    why: ({ from, to }: { from: string; to: string }) =>
      `This database type takes ${from} and not ${to}, so storing the new id would fail.`,
    step: ({ to }) => `Add ${to} to it with a database migration`,
    nextRun: "rerun",
  }),
  "type-loses-id": wording({
    rule: "model",
    why: ({ from, to }: { from: string; to: string }) =>
      `This type is made from the id's constant and would lose ${from} for ${to}, while some code writes ${from} out and some takes it from the constant.`,
    step: ({ from }) => `Use the constant wherever this type's ${from} is written out`,
    nextRun: "rerun",
  }),
};
