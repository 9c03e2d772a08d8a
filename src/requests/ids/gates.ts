/** The code on which a request relies to keep a setting from the new model. */
import { SAMPLING_FIELDS } from "../../dialects/dialect.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Frame } from "../../flow/frames.js";
import { isOperation } from "../../flow/operations.js";
import { isNullish, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, initialOf, isAccess, isFunction } from "../../syntax/nodes.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import type { Request } from "../request.js";

const MAX_STEPS = 3;

/** The functions, tables and variables that some code names, other than on its way to the id. */
function namedBy(code: ts.Node, id: ts.Node | undefined): ts.Node[] {
  const valuesOf = (node: ts.Node): ts.Node[] => evaluate(node, anywhereAt(node)).map((value) => value.node);
  const isId = (node: ts.Node): boolean =>
    (isAccess(node) || ts.isIdentifier(node)) && valuesOf(node).includes(id as ts.Node);
  const names = descendants(code, ts.isIdentifier, (node) => !isId(node)).filter(
    (name) => isReference(name) && !isId(name),
  );
  return names.flatMap((name) => initialOf(declarationOf(name)) ?? valuesOf(name));
}

/** The tests that the values depend on, and the code that sets the flags which those tests read. */
function decidersOf(values: readonly Value[]): ts.Node[] {
  const found = new Map<ts.Node, Frame>();
  const addTestsOf = ({ when }: Value): void => {
    for (const { test, equals, frame } of when) add(test ?? equals, frame);
  };
  const add = (code: ts.Node | undefined, frame: Frame): void => {
    if (code && !found.has(code)) found.set(code, frame);
  };
  values.forEach(addTestsOf);
  for (const [code, frame] of found) {
    for (const flag of readsIn(code).flatMap((read) => evaluate(read, frame))) {
      addTestsOf(flag);
      if (flag.kind === "literal" && typeof flag.value === "string") continue;
      for (const slot of flag.slots) add(slot.value, slot.frame);
      if (isOperation(flag.node)) add(flag.node, flag.frame);
    }
  }
  return [...found.keys()];
}

/** The variables and members that an expression reads, each as a whole. */
function readsIn(code: ts.Node): ts.Node[] {
  const isRead = (node: ts.Node): node is ts.Node => isAccess(node) || (ts.isIdentifier(node) && isReference(node));
  return descendants(code, isRead, (node) => !isRead(node) && !isFunction(node));
}

export function gatesOf(request: Request): ts.Node[] {
  const kept = ([...SAMPLING_FIELDS, "thinking", "effort", "choice"] as const).flatMap((field) =>
    request.field(field).filter((value) => !isNullish(value) && !request.sent(field).includes(value)),
  );
  const tests = decidersOf(kept);
  const gates = new Set<ts.Node>(tests.map((test) => (ts.isSwitchStatement(test.parent) ? test.parent : test)));
  let latest = [...gates];
  for (let step = 0; step < MAX_STEPS; step++) {
    latest = latest.flatMap((code) => namedBy(code, request.idValue?.node)).filter((node) => !gates.has(node));
    for (const node of latest) gates.add(node);
  }
  return [...gates, ...kept.map(({ node }) => node)];
}
