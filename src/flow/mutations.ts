import { anywhereAt } from "./anywhere.js";
import { ts } from "../syntax/compiler.js";
import { remember } from "../model/remember.js";
import { parametersOf } from "./bindings.js";
import { functionsCalledBy } from "./calls.js";
import { isNamed, referencesTo, type Declaration } from "../syntax/scope.js";
import {
  accessOn,
  callOf,
  callTaking,
  dottedName,
  isAssignment,
  keyOf,
  operatorOf,
  wrapped,
  type CallNode,
  type FunctionNode,
} from "../syntax/nodes.js";
import { enter, type Frame, type Mutation, type Value } from "./values.js";

type Change = Omit<Mutation, "frame" | "use"> & { through?: { fn: FunctionNode; call: CallNode } };

const REORDERS = new Set(["unshift", "splice", "pop", "shift", "delete", "clear"]);
const directChanges = new WeakMap<Declaration, Change[]>();
const helperChanges = new WeakMap<Declaration, Change[]>();

/** The changes made to what a variable holds. `inHelpers` adds those by helpers that are called with it for effect. */
export function mutationsThrough(declaration: Declaration, use: ts.Node, frame: Frame, inHelpers: boolean): Mutation[] {
  const direct = remember(directChanges, declaration, () => referencesTo(declaration).flatMap((it) => changeAt(it)));
  const byHelpers = (): Change[] => {
    helperChanges.set(declaration, []);
    return referencesTo(declaration).flatMap(changesByHelper);
  };
  const changes = inHelpers ? [...direct, ...remember(helperChanges, declaration, byHelpers)] : direct;
  return changes.map(({ through, ...change }) => ({
    ...change,
    use,
    frame: through ? enter(through.fn, through.call, frame) : frame,
  }));
}

export function changeAt(reference: ts.Node, path: (string | undefined)[] = []): Change[] {
  const node = wrapped(reference);
  const { parent } = node;
  if (path.length > 0 && isAssignment(parent) && parent.left === node) {
    return [{ kind: "set", node: parent, path, values: [operatorOf(parent) === "=" ? parent.right : parent] }];
  }
  if (ts.isDeleteExpression(parent)) return [{ kind: "delete", node: parent, path, values: [] }];
  if (
    ts.isCallExpression(parent) &&
    parent.arguments[0] === node &&
    dottedName(parent.expression) === "Object.assign"
  ) {
    return [{ kind: "merge", node: parent, path, values: parent.arguments.slice(1) }];
  }
  const access = accessOn(reference);
  if (!access) return [];
  const key = keyOf(access);
  const call = callOf(access);
  if (!call) return changeAt(access, [...path, key]);
  if (key === "set" && call.arguments?.length === 2)
    return [{ kind: "entry", node: call, path, values: call.arguments }];
  if (key === "push" || key === "add") return [{ kind: "append", node: call, path, values: call.arguments ?? [] }];
  return REORDERS.has(key ?? "") ? [{ kind: "other", node: call, path, values: call.arguments ?? [] }] : [];
}

function changesByHelper(reference: ts.Identifier): Change[] {
  const call = callTaking(reference);
  if (!call || !ts.isIdentifier(call.expression) || !ts.isExpressionStatement(wrapped(call).parent)) return [];
  const position = call.arguments?.indexOf(wrapped(reference) as ts.Expression) ?? -1;
  return functionsCalledBy(call, anywhereAt(call)).flatMap(({ fn }) => {
    const parameter = parametersOf(fn)[position];
    const uses = parameter && isNamed(parameter) ? referencesTo(parameter) : [];
    return uses.flatMap((use) => changeAt(use)).map((change) => ({ ...change, through: { fn, call } }));
  });
}

/** Every change made to the value after its creation. */
export function mutationsOf({ mutations }: Value): readonly Mutation[] {
  return mutations;
}
