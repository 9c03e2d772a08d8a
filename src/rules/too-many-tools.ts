import type { Note } from "../dialects/note.js";
import { membersOf } from "../flow/objects.js";
import { scalarOf, stringIn } from "../flow/values.js";
import { listOf, quoted } from "../model/names.js";
import { remember } from "../model/remember.js";
import type { Survey } from "../requests/survey.js";
import { toolLists, type ToolList } from "../requests/tools/tools.js";
import type { Rule } from "./rule.js";

const MANY = 20;

export const tooManyToolsRule: Rule = {
  name: "too-many-tools",
  docs: {
    summary: "Finds requests with 20 or more tools, or near-identical tool names.",
    why: "The more tools there are, and the more alike, the more often the model picks the wrong one or none.",
    does: "Gives one hint for each list of tools.",
    todo: "Send only the tools that the step needs, and merge or rename those that are alike.",
    edits: false,
    before: "tools: [getUser, getUsers, ...everythingElse],",
    after: "tools: [findUsers],",
  },
  check,
};

function check(survey: Survey): Note[] {
  return toolLists(survey).flatMap((list): Note[] => {
    const names = namesIn(list);
    const count = list.elements.every(({ certain }) => certain) ? `${names.size} tools` : `up to ${names.size} tools`;
    const alike = lookAlikes(names).map((group) => group.map(quoted).join(" and "));
    const advice = [
      names.size >= MANY &&
        `With ${count} in a request, the model more often picks the wrong one or none. Send only those that the step needs, or use tool search with \`defer_loading\`.`,
      alike.length > 0 && `The model can confuse ${listOf(alike)}. Merge or rename them.`,
    ].filter(Boolean);
    const message = advice.join(" ");
    return message ? [{ rule: "too-many-tools", status: "hint", at: list.list.node, message }] : [];
  });
}

/** Deferred tools are left out, as the model sees them only after a search. */
function namesIn({ elements, dialect }: ToolList): Set<string> {
  const loaded = elements
    .flatMap(({ values }) => values)
    .filter((tool) => scalarOf(membersOf([tool], "defer_loading")) !== true);
  return new Set(membersOf(loaded, ...dialect.toolName).flatMap((name) => stringIn([name]) ?? []));
}

/** Names that differ only in case, separators, plurals or the order of their words. */
function lookAlikes(names: ReadonlySet<string>): string[][] {
  const groups = new Map<string, string[]>();
  for (const name of names) {
    const words = name.split(/[_-]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase().replace(/s$/, ""));
    // In `csv_to_json` the order is the meaning.
    remember(groups, (words.includes("to") ? words : words.sort()).join(""), () => []).push(name);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}
