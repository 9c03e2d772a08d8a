import type { Note } from "../dialects/note.js";
import type { Survey } from "../requests/survey.js";
import { callLoops } from "../requests/tools/call-loops.js";
import { caughtErrorsIn, type CaughtError } from "../requests/tools/caught-errors.js";
import type { Rule } from "./rule.js";

const VERDICTS: Record<CaughtError["fate"], Pick<Note, "status" | "message">> = {
  dropped: {
    status: "review",
    message:
      "When this `catch` runs, the call gets no `tool_result`, so the model never learns of the error and the API rejects the next request. Send a result with `is_error: true` and the error's text.",
  },
  unmarked: {
    status: "hint",
    message:
      "The error goes back as an ordinary tool result, so the model can take it for an answer. Set `is_error: true` on it.",
  },
};

export const droppedToolErrorRule: Rule = {
  name: "dropped-tool-error",
  docs: {
    summary: "Finds tool errors that never reach the model.",
    why: "Every call needs a `tool_result`. Without one the next request is rejected, and without `is_error` a failure can pass for an answer.",
    does: "Reports a `catch` that leaves the call without a `tool_result`. An error that goes back without `is_error` gets a hint.",
    todo: "Send the error back as that call's result.",
    edits: false,
    before: "} catch (error) {\n  console.error(error);\n}",
    after: `} catch (error) {\n  results.push({ type: "tool_result", tool_use_id: call.id, content: String(error), is_error: true });\n}`,
  },
  check,
};

function check(survey: Survey): Note[] {
  return callLoops(survey)
    .flatMap(caughtErrorsIn)
    .map(({ at, fate }) => ({ rule: "dropped-tool-error", at, ...VERDICTS[fate] }));
}
