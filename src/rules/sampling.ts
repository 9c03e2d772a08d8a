import type { Rule } from "./rule.js";

export const samplingRule: Rule = {
  name: "sampling",
  docs: {
    summary: "Removes sampling parameters that the target rejects.",
    why: "Opus 4.7 and every later model answer a non-default `temperature`, `top_p` or `top_k` with HTTP 400.",
    does: "Removes them from requests that move to such a model. A request on another model that shares the code keeps them, behind a test of the id.",
    todo: "If you relied on them for steady or varied output, ask for that in the prompt and check the results.",
    edits: true,
    before: "max_tokens: 1024,\ntemperature: 0.2,",
    after: "max_tokens: 1024,",
  },
};
