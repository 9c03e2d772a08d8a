import type { Note } from "../dialects/note.js";
import { membersOf } from "../flow/objects.js";
import { isNullish, isOpaque, stringIn, type Value } from "../flow/values.js";
import { remember } from "../model/remember.js";
import { programRequests } from "../requests/program.js";
import type { Request } from "../requests/request.js";
import type { Survey } from "../requests/survey.js";
import { staysEmpty } from "../requests/tools/empty-list.js";
import type { Rule } from "./rule.js";

export const toolsNotArrayRule: Rule = {
  name: "tools-not-array",
  docs: {
    summary: "Finds `tools` that is not an array, or is empty while a choice is set.",
    why: "The tools never reach the model, so it cannot call one.",
    does: "Reports the value.",
    todo: "Pass the array itself, with at least one tool in it.",
    edits: false,
    before: "tools: { tools: [search] },",
    after: "tools: [search],",
  },
  check,
};

function check(survey: Survey): Note[] {
  const emptiness = new Map<Value["node"], boolean>();
  const isEmpty = (list: Value): boolean => remember(emptiness, list.node, () => staysEmpty(list));
  return programRequests(survey).flatMap((request): Note[] => {
    // A framework takes its tools in a form of its own.
    if (request.dialect.framework) return [];
    const lists = request.field("tools").filter((value) => !isNullish(value));
    const [first] = lists;
    const [choice] = request.field("choice");
    // Where one branch gives an array, the others are usually ruled out by a test such as `Array.isArray`.
    if (first && lists.every((value) => value.kind !== "array" && !isOpaque(value))) {
      return [noteAt(first, `\`tools\` is not an array, so the API rejects the request. ${remedyFor(first)}`)];
    }
    if (!choice || !alwaysChooses(request) || !lists.every(isEmpty)) return [];
    const message = `A tool choice is set but \`tools\` is ${first ? "empty" : "not sent"}, so no tool can be called and the API can reject the request. Send the tools, or leave the choice out.`;
    return [noteAt(first ?? choice, message)];
  });
}

function noteAt({ slots, node }: Value, message: string): Note {
  return { rule: "tools-not-array", status: "review", at: slots.at(-1)?.node ?? node, message };
}

function remedyFor(value: Value): string {
  const has = (key: string): boolean => membersOf([value], key).some((it) => !isNullish(it) && !isOpaque(it));
  if (value.kind === "function") return "Call the function and pass its result.";
  if (has("tools")) return "Pass its `tools` member.";
  if (value.kind !== "object") return "Pass an array of tool definitions.";
  return has("name") ? "Put the tool in an array." : "Pass an array, such as its `Object.values`.";
}

function alwaysChooses(request: Request): boolean {
  return request.field("choice").every((it) => it.kind === "object" && stringIn(membersOf([it], "type")) !== "none");
}
