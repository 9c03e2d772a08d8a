/** Where a helper puts what its callback returns: `retry` gives it back, `pool` a list, `timed` an object around it. */
import { remember } from "../../model/remember.js";
import type { ts } from "../../syntax/compiler.js";
import { asMethodCall, callOf, dottedName, isFunction, unwrap, type CallNode } from "../../syntax/nodes.js";
import { anywhereAt } from "../anywhere.js";
import { parametersOf } from "../bindings.js";
import { functionsCalledBy, type Callee } from "../calls.js";
import { followLocally, type Start } from "../flow.js";
import { enter, type Frame } from "../frames.js";
import type { Path } from "../walk.js";
import { ANY_KEY } from "./paths.js";

const GIVES_LIST = /^(Array\.from(Async)?|(_\.)?(map|times)|pMap|pTimes|(\w+\.)?map(Limit|Series))$/;
const BUILT_IN = /^(then|catch|finally|reduce|replace)$/;
const AS_IT_IS: Path[] = [[]];
/** The same guess, for a helper that was read. */
const NOT_SEEN: Path[] = [[]];

const answers = new WeakMap<ts.Node, Path[]>();

/** A helper that cannot be read is taken to give the value back as it is. */
export function placesInResult(call: CallNode): Path[] {
  if (BUILT_IN.test(asMethodCall(call)?.name ?? "")) return AS_IT_IS;
  return remember(answers, call, () => {
    // A helper that calls itself asks this again.
    answers.set(call, AS_IT_IS);
    const own = functionsCalledBy(call, anywhereAt(call));
    if (own.length === 0 && GIVES_LIST.test(dottedName(call.expression))) return [[ANY_KEY]];
    const places = own.flatMap((callee) => placesBy(call, callee));
    if (places.length > 0) return places;
    return own.length > 0 ? NOT_SEEN : AS_IT_IS;
  });
}

/** The project's own helper gives back nothing that its callback returns, as when a container keeps a factory. */
export function keepsCallback(call: CallNode): boolean {
  return placesInResult(call) === NOT_SEEN;
}

function placesBy(call: CallNode, callee: Callee): Path[] {
  const results = callsWithin(call, callee, anywhereAt(call), isFunction);
  const { holders, carriers } = followLocally(results);
  return [...holders, ...carriers].filter(({ node }) => node === call).map(({ path }) => path);
}

/** Where the project's own helper calls `callback`, and so has its result before the caller does. */
export function callsInHelper(call: CallNode, callback: ts.Node, frame: Frame): Start[] {
  if (BUILT_IN.test(asMethodCall(call)?.name ?? "")) return [];
  return functionsCalledBy(call, frame).flatMap((callee) => callsWithin(call, callee, frame, (it) => it === callback));
}

function callsWithin(
  call: CallNode,
  { fn, closure }: Callee,
  caller: Frame,
  isWanted: (argument: ts.Node) => boolean,
): Start[] {
  const frame = enter(fn, call, caller, closure);
  const isCallback = (_: ts.Node, index: number): boolean => {
    const argument = call.arguments?.[index];
    return argument !== undefined && isWanted(unwrap(argument));
  };
  const callbacks = followLocally(
    parametersOf(fn)
      .filter(isCallback)
      .map((node) => ({ node, frame })),
  );
  return callbacks.holders.flatMap((it) => {
    const node = callOf(it.node);
    return node ? { node, frame: it.frame } : [];
  });
}
