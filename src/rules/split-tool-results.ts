import type { Note } from "../dialects/note.js";
import type { Survey } from "../requests/survey.js";
import { callLoops } from "../requests/tools/call-loops.js";
import { turnsPerResult } from "../requests/tools/result-turns.js";
import type { Rule } from "./rule.js";

const MESSAGE =
  "Each tool result goes back in a user message of its own, which teaches the model to stop calling tools in parallel. Collect the results of a turn and send them in one message.";

export const splitToolResultsRule: Rule = {
  name: "split-tool-results",
  docs: {
    summary: "Finds results of parallel calls sent back in separate messages.",
    why: "The results of one turn's calls belong in one user message. Splitting them teaches the model to stop calling tools in parallel.",
    does: "Reports a loop that adds a user message for each result.",
    todo: "Collect the results and send them together.",
    edits: false,
    before: `for (const call of calls) messages.push({ role: "user", content: [await resultOf(call)] });`,
    after: `messages.push({ role: "user", content: await Promise.all(calls.map(resultOf)) });`,
  },
  check,
};

function check(survey: Survey): Note[] {
  return callLoops(survey)
    .flatMap(turnsPerResult)
    .map((at) => ({ rule: "split-tool-results", status: "review", at, message: MESSAGE }));
}
