import { wording } from "./wording.js";

/** Reasons to hold that lie in what the text search finds and the plan does not account for. */
export const LEDGER_HOLDS = {
  "leftover-setting": wording({
    rule: "sampling",
    why: ({ key, target }: { key: string; target: string }) =>
      `This \`${key}\` may be sent with a request to ${target}, which rejects it, and the way there could not be followed.`,
    step: ({ key }) =>
      `Remove \`${key}\`, or, if it never goes to Claude, put \`// tool-migrate-ignore leftover-reference\` above it`,
    nextRun: "rerun",
  }),
};
