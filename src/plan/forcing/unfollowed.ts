/** Forced choices in Claude's own spelling that lead to no request that was found. */
import { holdOf } from "../../dialects/hold.js";
import type { Note } from "../../dialects/note.js";
import { testsAround } from "../../flow/conditions.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, propertyOf, stringOf, unwrap, valueOfProperty } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { readsChoice } from "./unforce.js";

const FORCED =
  /\btype["']?\s*:\s*["'](?:any["'](?!;)|tool["'](?: as const)?,\s*["']?name\b)|\bname\b[^\n;]*,\s*type: ["']tool["']|\b(?:any\s*:\s*\{\s*\}|tool\s*:\s*\{\s*name\b)/;

function isForcedChoice(object: ts.ObjectLiteralExpression): boolean {
  const keys = object.properties.filter((it) => !ts.isSpreadAssignment(it)).map(keyOf);
  const type = valueOfProperty(propertyOf(object, "type"));
  const tag = type && stringOf(unwrap(type));
  if (tag === undefined)
    return keys.length === 1 && FORCED.test(object.getText()) && (keys[0] === "any" || keys[0] === "tool");
  const isKnownKey = keys.every((key) => /^(type|name|disable_parallel_tool_use)$/.test(key ?? ""));
  return isKnownKey && (tag === "any" || (tag === "tool" && keys.includes("name")));
}

function isNamedAsChoice(object: ts.Node): boolean {
  const namesChoice = (node: ts.Node): boolean =>
    /choice/i.test(ts.isBinaryExpression(node) ? node.left.getText() : (keyOf(node) ?? ""));
  return (
    ts.findAncestor(object.parent, namesChoice) !== undefined ||
    testsAround(object).some(({ test }) => /choice/i.test(test?.getText() ?? ""))
  );
}

export function unfollowedChoices(board: Board, candidates: readonly string[]): Note[] {
  const { project } = board;
  const { workspace } = project;
  const mayHaveOne = (path: string): boolean =>
    !project.isTest(path) && workspace.raw(path).includes("hoice") && workspace.includes(path);
  return project.sourcesMatching(candidates.filter(mayHaveOne), FORCED).flatMap(({ identifiers, strings }) => {
    const keys = [
      ...["type", "any", "tool"].flatMap((word) => identifiers.get(word) ?? []),
      ...strings.filter(({ text }) => text === "type"),
    ];
    const objects = new Set(keys.flatMap(({ parent }) => (ts.isPropertyAssignment(parent) ? parent.parent : [])));
    return [...objects]
      .filter((object) => isForcedChoice(object) && board.usersOf(object).size === 0 && isNamedAsChoice(object))
      .map((at): Note => {
        const translates = testsAround(at).some((test) => readsChoice({ ...test, settled: false }) || test.equals);
        const gateway = holdOf("gateway", at, {});
        const message = translates
          ? `${gateway.reason} ${gateway.remedy}`
          : "This forces a tool, which Sonnet and Opus 5.5 answer with a 400, and it could not be followed to a request. Send `auto`, ask for the tool in the prompt, and check that the call came.";
        return {
          rule: "forced-tool-choice",
          status: "review",
          at,
          message,
          marker: "Sonnet and Opus 5.5 reject a forced tool choice.",
        };
      });
  });
}
