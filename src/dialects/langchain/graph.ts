/** Where a reply that a LangGraph node returns is seen again: in the nodes' state, and in what the graph gives back. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, methodOfHolder, type Flow, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, enclosingFunction, isReturnValue, type MethodCall } from "../../syntax/nodes.js";
import { functionsOf } from "./uses.js";

const BUILDS = /^(?:add\w+|set\w+|compile|withConfig)$/;

/** The `addNode` calls that take the function which returns `holder`. */
export function nodesReturning({ node }: Holder): MethodCall[] {
  const fn = isReturnValue(node) ? enclosingFunction(node) : undefined;
  if (!fn) return [];
  return follow([{ node: fn, frame: anywhereAt(fn) }]).escapes.flatMap((escape) => {
    const method = asMethodCall(callTaking(escape.node));
    return method?.name === "addNode" ? [method] : [];
  });
}

/** The `new StateGraph(…)` calls that a builder starts from. */
function buildersOf(builder: ts.Expression, nesting = 0): ts.Node[] {
  return evaluate(builder, anywhereAt(builder)).flatMap(({ node }) => {
    const method = nesting < 100 ? asMethodCall(node) : undefined;
    return method ? buildersOf(method.receiver, nesting + 1) : node;
  });
}

export interface Graph {
  /** The first parameter of each node and router. */
  states: Start[];
  /** The calls that run the compiled graph. */
  runs: (MethodCall & { frame: Frame })[];
  /** Of the builder and of the compiled graph, with their gaps. */
  flows: Flow[];
}

export function graphOf({ receiver }: MethodCall): Graph {
  const graph: Graph = { states: [], runs: [], flows: [] };
  const builders = new Set(buildersOf(receiver));
  for (const builder of builders) {
    const flow = follow([{ node: builder, frame: anywhereAt(builder) }]);
    graph.flows.push(flow);
    for (const { node, frame } of flow.holders) {
      const method = methodOfHolder(node);
      if (!method) continue;
      if (BUILDS.test(method.name)) builders.add(method.call);
      else graph.runs.push({ ...method, frame });
      const step = /^add(?:Node|ConditionalEdges)$/.test(method.name) ? method.call.arguments[1] : undefined;
      const states = (step ? functionsOf(step, frame) : []).flatMap(({ parameters }) => parameters.slice(0, 1));
      graph.states.push(...states.map((state) => ({ node: state, frame: anywhereAt(state) })));
    }
  }
  return graph;
}
