import type { Note } from "../dialects/note.js";
import type { Survey } from "../requests/survey.js";
import { matchesOnStringifiedInput } from "../requests/tools/stringified.js";
import type { Rule } from "./rule.js";

export const stringifiedInputRule: Rule = {
  name: "stringified-input",
  docs: {
    summary: "Finds regex and substring matches on stringified tool input.",
    why: "Such a match depends on key order and escaping, and also matches inside other fields. It can stop matching with no error.",
    does: "Reports the match and marks it with a `TODO(tool-migrate)` comment.",
    todo: "Read the field from the parsed input.",
    edits: false,
    before: `if (JSON.stringify(call.input).includes('"urgent":true')) page();`,
    after: "if (call.input.urgent === true) page();",
  },
  check,
};

function check(survey: Survey): Note[] {
  return matchesOnStringifiedInput(survey).map((at) => ({
    rule: "stringified-input",
    status: "review",
    at,
    message:
      "This matches on the JSON text of a tool's input, so a change in key order or escaping, or the same words in another field, changes the result with no error. Read the field from the parsed input.",
    marker: "read the field from the parsed tool input instead of matching its JSON text",
  }));
}
