import type { Rule } from "./rule.js";

export const contentIndexRule: Rule = {
  name: "content-index",
  docs: {
    summary: "Finds reads of a response's content by position.",
    why: "The first block can be thinking, prose before a tool call or a fallback marker, and a refusal can have no block at all.",
    does: "Selects by type where the migration would break the read, or skips thinking where the wanted type is not evident. Gives a hint where the first block stays the same.",
    todo: "Select the block by its `type`, and handle its absence.",
    edits: true,
    before: "const block = response.content[0];",
    after: `const block = response.content.find((block) => block.type === "tool_use");`,
  },
};
