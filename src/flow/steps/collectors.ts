/** Helpers that run a callback many times, and give back the list of what it returned. */
import { remember } from "../../model/remember.js";
import type { ts } from "../../syntax/compiler.js";
import { asMethodCall, callOf, dottedName, isFunction, unwrap, type CallNode } from "../../syntax/nodes.js";
import { anywhereAt } from "../anywhere.js";
import { parametersOf } from "../bindings.js";
import { functionsCalledBy, type Callee } from "../calls.js";
import { followLocally } from "../flow.js";
import { enter } from "../values.js";
import { isIndex } from "./paths.js";

const OF_PACKAGES = /^(Array\.from(Async)?|(_\.)?(map|times)|pMap|pTimes|(\w+\.)?map(Limit|Series))$/;
const OF_PROMISES = /^(then|catch|finally|reduce|replace)$/;

const answers = new WeakMap<ts.Node, boolean>();

export function collectsResults(call: CallNode): boolean {
  if (OF_PROMISES.test(asMethodCall(call)?.name ?? "")) return false;
  return remember(answers, call, () => {
    // A helper that calls itself asks this again.
    answers.set(call, false);
    const own = functionsCalledBy(call, anywhereAt(call));
    return own.length > 0 ? own.some((it) => returnsList(call, it)) : OF_PACKAGES.test(dottedName(call.expression));
  });
}

function returnsList(call: CallNode, { fn, closure }: Callee): boolean {
  const frame = enter(fn, call, anywhereAt(call), closure);
  const isCallback = (_: ts.Node, index: number): boolean => {
    const argument = call.arguments?.[index];
    return argument !== undefined && isFunction(unwrap(argument));
  };
  const callbacks = followLocally(
    parametersOf(fn)
      .filter(isCallback)
      .map((node) => ({ node, frame })),
  );
  const results = callbacks.holders.flatMap((it) => {
    const node = callOf(it.node);
    return node ? { node, frame: it.frame } : [];
  });
  return followLocally(results).carriers.some(({ node, path }) => node === call && path.length === 1 && isIndex(path[0]));
}
