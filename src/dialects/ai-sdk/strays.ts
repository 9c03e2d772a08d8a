/** Claude models that go where no call is known, so that what is sent with them cannot be seen. */
import { anywhereAt } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { isCollection } from "../../flow/collections.js";
import { evaluate } from "../../flow/evaluate.js";
import { lossIn, missedBy } from "../../flow/far.js";
import { callsOf, follow, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { valueAt } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, type CallNode } from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import { holdOf } from "../hold.js";
import { MODEL_METHODS, providerOf } from "./providers.js";
import { routesOf } from "./routes.js";
import type { Site } from "./site.js";

const HARMLESS =
  /^(?:console\.\w+|Array\.isArray|JSON\.stringify|Object\.(?:keys|entries|values)|expect|String)$|\.(?:test|includes|startsWith|has|isInstance|mock[A-Z]\w+)$/;
const MAX_WRAPPERS = 4;

interface Uses {
  isSent: boolean;
  unknown: CallNode[];
  /** Where it was lost other than in a call. */
  lost?: Place;
}

/** What a Map is given is followed to where it is taken out. */
function fillsMap(call: CallNode, frame: Frame): boolean {
  const method = asMethodCall(call);
  const maps = method?.name === "set" ? evaluate(method.receiver, frame) : [];
  return maps.length > 0 && maps.every((it) => isCollection(it, "Map"));
}

function usesOf(starts: readonly Start[], isSite: (call: CallNode) => boolean, depth = 0): Uses {
  const flow = follow(starts);
  const { holders } = flow;
  const escapes = [...flow.escapes, ...missedBy(flow).escapes.filter(({ path }) => path.length === 0)];
  const uses: Uses = { isSent: false, unknown: [], lost: lossIn(flow) };
  const handedOut = depth > 0 ? callsOf(holders, "languageModel") : [];
  const add = ({ isSent, unknown, lost }: Uses): void => {
    uses.lost ??= lost;
    uses.isSent ||= isSent;
    uses.unknown.push(...unknown);
  };
  if (handedOut.length > 0 && depth < MAX_WRAPPERS) add(usesOf(handedOut, isSite, depth + 1));
  for (const { node, frame } of escapes) {
    // One unknown call is enough to hold the model.
    if (uses.isSent && uses.unknown.length > 0) break;
    const call = callTaking(node);
    if (!call || HARMLESS.test(dottedName(call.expression)) || fillsMap(call, frame)) continue;
    if (isSite(call)) add({ isSent: true, unknown: [] });
    else {
      const onward = depth < MAX_WRAPPERS ? usesOf([{ node: call, frame }], isSite, depth + 1) : undefined;
      const isOfAi = (): boolean => calleesOf(call, frame).every((it) => it.kind === "external" && it.module === "ai");
      const wraps = onward && (onward.isSent || (/wrap|Provider/.test(dottedName(call.expression)) && isOfAi()));
      add(wraps ? onward : { isSent: false, unknown: [call] });
    }
  }
  return uses;
}

function makesModel(call: CallNode): boolean {
  const method = asMethodCall(call);
  const maker = method && MODEL_METHODS.includes(method.name) ? method.receiver : call.expression;
  if (!ts.isCallExpression(call) || call.arguments.length === 0 || (method && maker === call.expression)) return false;
  return calleesOf({ expression: maker as typeof call.expression }, anywhereAt(call)).some((it) => {
    const isFactory = it.kind === "external" && it.path.at(-1)?.startsWith("create");
    return it.kind === "external" && !isFactory && !["unknown", "composite", "foreign"].includes(providerOf(it));
  });
}

/** A site for a model that is made and never sent, or that goes into a call that is not known. */
export function straySiteAt(call: CallNode, isSite: (call: CallNode) => boolean): Site | undefined {
  if (!makesModel(call)) return undefined;
  const { isSent, unknown, lost } = usesOf([{ node: call, frame: anywhereAt(call) }], isSite);
  const [taker] = unknown;
  if (isSent && !taker && !lost) return undefined;
  return {
    call,
    transport: "model object",
    isMastra: false,
    bodies: (frame) => [valueAt(call, frame, { kind: "literal", value: true })],
    routes: (frame) => routesOf(evaluate(call, frame)),
    spellings: () => [
      {
        root: [],
        settings: [],
        limit: "",
        system: undefined,
        activeTools: "",
        hidesTemperature: false,
        inherits: true,
      },
    ],
    overrides: () => [],
    wantedObject: () => undefined,
    results: () => [],
    more({ intent: { goal, newId, runtime }, can }) {
      if (newId === undefined && (can.adapts || runtime)) return [];
      if (!taker) return lost ? [{ kind: "hold", hold: holdOf("model-lost", lost, { target: goal.id }) }] : [];
      const facts = { callee: dottedName(taker.expression).replace(/^\?\./, ""), target: goal.id };
      return [{ kind: "hold", hold: holdOf("model-in-unknown-call", taker, facts) }];
    },
  };
}
