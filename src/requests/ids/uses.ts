/** What else depends on a model id: tables, conditions, types, and calls that are not ours to migrate. */
import { anywhereAt } from "../../flow/anywhere.js";
import { ts } from "../../syntax/compiler.js";
import { evaluate } from "../../flow/evaluate.js";
import { typesAlong } from "../../flow/expected.js";
import { follow, type Holder } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { sourceOf } from "../../syntax/source.js";
import { callTaking, dottedName, wrapped } from "../../syntax/nodes.js";
import type { Edit } from "../../edits/edit.js";
import { frameworkTaking, looksLikeRequest } from "../outside-uses.js";
import { inCondition } from "./conditions.js";
import type { Dependent, Move } from "./move.js";
import { asKey, inValidator } from "./tables.js";
import { fitInto } from "./types.js";

export interface IdUses {
  dependents: Dependent[];
  /** Edits that add the new id to the unions that it must fit. */
  widenings: Edit[];
  /** The requests' calls that it reaches. */
  sinks: ts.Node[];
}

export function usesOfId(move: Move, isRequest: (node: ts.Node) => boolean): IdUses {
  const flow = follow([{ node: move.literal, frame: anywhereAt(move.literal) }]);
  const types = typesAlong(flow).map((type) => fitInto(type, move));
  const dependents = [
    ...flow.holders
      .filter(({ node }) => ts.isExpression(node) && wrapped(node) === node)
      .flatMap((holder) => asKey(holder, move) ?? inCondition(holder, move) ?? []),
    ...flow.escapes.flatMap((escape) => inValidator(escape, move) ?? inOtherRequest(escape, move, isRequest) ?? []),
    ...types.flatMap((fit) => (Array.isArray(fit) ? [] : fit)),
  ];
  return {
    sinks: flow.escapes.flatMap(({ node }) => callTaking(node) ?? []).filter(isRequest),
    dependents: [...new Map(dependents.map((it) => [it.at, it])).values()],
    widenings: types.flatMap((fit) => (Array.isArray(fit) ? fit : [])),
  };
}

function inOtherRequest(escape: Holder, { to }: Move, isRequest: (node: ts.Node) => boolean): Dependent | undefined {
  const { node, frame, path } = escape;
  const call = callTaking(node);
  if (!call || isRequest(call) || path.length > 2 || dottedName(call.expression).startsWith("console."))
    return undefined;
  const owners = /^model/i.test(path.at(-1) ?? "") ? membersOf(evaluate(node, frame), ...path.slice(0, -1)) : [];
  const framework = frameworkTaking(escape);
  // In a router, the id meets the other providers' own clients only on paper.
  const isOtherProvider = /^(openai|groq-sdk|@google\/|@mistralai\/)/.test(framework ?? "");
  if (isOtherProvider && !/baseURL.*(anthropic|openrouter|litellm|gateway|proxy|env)/i.test(sourceOf(call).text))
    return undefined;
  const buildsRequest =
    owners.length > 0 &&
    follow([{ node: call, frame }], { local: true }).escapes.some(
      (it) => it.path.length === 0 && isRequest(callTaking(it.node) ?? call),
    );
  const isRequestLike =
    framework !== undefined || buildsRequest || owners.some((owner) => looksLikeRequest(owner.node));
  if (!isRequestLike || (!buildsRequest && owners.some((owner) => isRequest(owner.node)))) return undefined;
  const reason = `The same id is sent here through ${framework ?? "a client that is not followed"}, and that request may not be valid on ${to}.`;
  return {
    rule: "model",
    at: call,
    reason,
    remedy: "Give this call a model id of its own, and migrate it by hand.",
    survives: false,
  };
}
