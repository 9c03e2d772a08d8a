import { wording } from "./wording.js";

/** Reasons to hold that lie in a request's body or its callers. */
export const BODY_HOLDS = {
  prefill: wording({
    rule: "prefill",
    why: ({ target }: { target: string }) => `The messages end with an assistant turn, which ${target} rejects.`,
    step: () => "Ask for the format in the prompt or with `output_config.format`, and remove the prefill",
  }),
  "edits-clash": wording({
    rule: "model",
    why: () => "The edits for this request clash with others, or would leave code that does not parse.",
    step: () => "Migrate this request by hand, and report the failure",
    firm: true,
  }),
};
