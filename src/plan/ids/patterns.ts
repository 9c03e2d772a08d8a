/** Regular expressions that take the old id apart, or validate it, and do not match the new one. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { remember } from "../../model/remember.js";
import { decisionOf } from "../../requests/ids/deciders.js";
import { followWithDerived } from "../../requests/ids/derived.js";
import { wordsOfFamily } from "../../requests/ids/mentions.js";
import type { Move } from "../../requests/ids/move.js";
import { isLiteralSchema, rowAround, textOfKey } from "../../requests/ids/rows.js";
import { matchesPattern } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import type { Surroundings } from "./surroundings.js";

/** A schema library runs the pattern out of sight, so it is found by its text. */
const VALIDATOR = /\.(?:regex|matches|pattern)\(\s*\/[^\n]*claude/;

const schemaWords = new WeakMap<ts.Node[], ts.Node[]>();
const validatorsByProject = new WeakMap<Project, ts.Node[]>();

function validatorsIn(project: Project): ts.Node[] {
  return remember(validatorsByProject, project, () =>
    project
      .programAt(project.search.filesMatching(VALIDATOR, "claude"))
      .flatMap(({ calls }) => calls.filter((call) => /^(regex|matches|pattern)$/.test(asMethodCall(call)?.name ?? "")))
      .flatMap((call) => call.arguments?.[0] ?? [])
      .filter((pattern) => pattern.getText().includes("claude")),
  );
}

function executedOn(literal: ts.Node): ts.Node[] {
  return followWithDerived(literal).flow.holders.flatMap(({ node }) => {
    const method = asMethodCall(callTaking(node));
    if (method?.name !== "exec" || decisionOf(method.call) === "settings") return [];
    return evaluate(method.receiver, anywhereAt(node)).map((pattern) => pattern.node);
  });
}

export function unmatchedPatterns(literal: ts.Node, move: Move, near: Surroundings): Hold[] {
  const { project } = sourceOf(literal);
  // No search for ids finds a pattern, so one in another program counts too if it is within the given paths.
  const counts = (it: ts.Node): boolean => project.workspace.includes(sourceOf(it).path) || near.includes(it);
  return [...executedOn(literal), ...validatorsIn(project).filter(counts)]
    .filter(ts.isRegularExpressionLiteral)
    .filter((pattern) => matchesPattern(pattern, move.from) === true && !matchesPattern(pattern, move.to))
    .map((pattern) => holdOf("pattern-misses", pattern, move));
}

/** A schema that admits the old id and nothing else. Whether stored data still has that id is the owner's to know. */
export function soleLiterals(literal: ts.Node, move: Move, near: Surroundings): Hold[] {
  const { project } = sourceOf(literal);
  const isSole = (word: ts.Node): boolean => word !== literal && textOfKey(word) === move.from && !rowAround(word);
  const words = wordsOfFamily(project, move.model);
  return remember(schemaWords, words, () => words.filter((word) => isLiteralSchema(word.parent)))
    .filter((word) => isSole(word) && near.includes(word))
    .map((word) => holdOf("schema-admits-one", word, move));
}
