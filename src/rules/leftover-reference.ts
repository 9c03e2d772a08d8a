import type { Rule } from "./rule.js";

export const leftoverReferenceRule: Rule = {
  name: "leftover-reference",
  docs: {
    summary: "Updates, or else reports, tests, labels and config that still name the old model or choice.",
    why: "A test that asserts the old request fails, a label misleads, and a config value can put the old model back.",
    does: "Searches the project's text for old ids. Defaults in tracked config files, stored labels and the expectations of tests move with their request. Any other old id that is not history asks for review; one in a comment or in prose gets a hint. An untracked file such as `.env` is reported by key, and never written or quoted.",
    todo: "Update what describes the migrated request. Put an ignore comment on what records the past.",
    edits: true,
    before: `expect(sent.model).toBe("claude-sonnet-4-6");`,
    after: `expect(sent.model).toBe("claude-sonnet-5-5");`,
  },
};
