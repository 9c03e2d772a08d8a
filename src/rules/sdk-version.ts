import type { Rule } from "./rule.js";

export const sdkVersionRule: Rule = {
  name: "sdk-version",
  docs: {
    summary: "Says what a newer `@anthropic-ai/sdk` would unlock.",
    why: "The SDK types `strict` from 0.72, `effort` from 0.73 and `between_tools` from 0.129.",
    does: "Gives one hint for each package. On an older SDK, `between_tools` is cast with `as never`, a setting whose key the types lack is spread from a constant, and `strict` is left out.",
    todo: "Install `@anthropic-ai/sdk@0.137` and run again, which removes the casts and adds `strict`. Take 1.x as a separate step: it rejects sampling parameters on every model.",
    edits: false,
    before: `"@anthropic-ai/sdk": "^0.60.0"`,
    after: `"@anthropic-ai/sdk": "^0.137.0"`,
  },
};
