/** Code that is given a reply or its blocks, cannot be seen, and may give them back in a form that no search finds. */
import { calleesOf } from "../../flow/calls.js";
import { ANY_KEY, followLocally, readsOf, type Flow, type Holder, type Lost } from "../../flow/flow.js";
import { isNullish } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callTaking,
  dottedName,
  isFunction,
  keyOf,
  unwrap,
  wrapped,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { isInHistory } from "./lineage.js";
import { isReported } from "./logging.js";
import type { Trail } from "./trail.js";

export interface Handover {
  at: Lost["at"];
  /** Why its readers cannot be followed from there. */
  cause: string;
  holder: Holder;
  /** Set where it is the list of blocks that is lost, and not a message around it. */
  trail?: Trail;
}

const INSPECTS = /^(Array\.isArray|Boolean|Object\.hasOwn)$|\bhasOwnProperty\.call$/;
const SERIALISES = /^JSON\.stringify$|\.(json|jsonp|send)$/;

/** It is given to a built-in that only says yes or no. */
export function isInspected(node: ts.Node): boolean {
  const call = callTaking(node);
  return call !== undefined && INSPECTS.test(dottedName(call.expression));
}

export function isStringified(node: ts.Node): boolean {
  const call = callTaking(node);
  return call !== undefined && dottedName(call.expression) === "JSON.stringify";
}

export function hasComputedKey(node: ts.Node): boolean {
  const access = wrapped(node) === node ? accessOn(node) : undefined;
  return access !== undefined && keyOf(access) === undefined;
}

/** `envelopes` are the flows of the message. */
export function handoversOf(envelopes: readonly Flow[], trails: readonly Trail[]): Handover[] {
  const ofLists = trails.flatMap((trail) => {
    const isOfBlocks = trail.specimen.role === "block";
    const handed = isOfBlocks ? trail.flow.escapes.filter((it) => losesList(it) && !isInHistory(it, trail)) : [];
    return [...handed.map(toCall), ...gapsIn(trail.flow, Number(isOfBlocks))].map((it) => ({ ...it, trail }));
  });
  const ofMessages = envelopes.flatMap((flow) => [
    ...flow.escapes.filter(losesMessage).map(toCall),
    ...gapsIn(flow, 0),
    ...flow.holders
      .filter(({ node }) => hasComputedKey(node))
      .map((holder) => ({ at: holder.node, cause: COMPUTED, holder })),
  ]);
  return [...ofMessages, ...ofLists].filter(({ holder }) => !isReported(holder.node));
}

function toCall(holder: Holder): Handover {
  const call = callTaking(holder.node);
  const callee = call ? `\`${call.expression.getText().replace(/\([^]*\)/, "(…)")}\`` : "a component";
  return { at: call ?? holder.node, cause: `it goes into ${callee}`, holder };
}

/** What is sent as JSON, or stands under a key, is found again by its readers. A bare list has nothing to be known by. */
function losesList(holder: Holder): boolean {
  const { node, path } = holder;
  const call = callTaking(node);
  if (!call || isInspected(node)) return false;
  const isBare = path.length === 1 && path[0] === ANY_KEY;
  if (isStringified(node)) return isBare && !isSentOff(call);
  if (SERIALISES.test(dottedName(call.expression))) return false;
  return isBare ? !isNeverGiven(call, holder) : path.length === 2 && callsBack(call, holder);
}

/** The text goes straight to a store or a client, and is not worked on. */
function isSentOff(text: ts.Node): boolean {
  const { parent } = wrapped(text);
  if (ts.isPropertyAssignment(parent)) return isSentOff(parent.parent);
  if (ts.isArrayLiteralExpression(parent)) return isSentOff(parent);
  const call = callTaking(text);
  return call !== undefined && (isDiscarded(call) || dottedName(call.expression) === "Response");
}

function losesMessage(holder: Holder): boolean {
  const { node, path, frame } = holder;
  const call = callTaking(node);
  if (!call || path.length > 0 || isInspected(node) || SERIALISES.test(dottedName(call.expression))) return false;
  if (callsBack(call, holder)) return true;
  if (isNeverGiven(call, holder) || isDiscarded(call)) return false;
  // A result that is read as a message is one more reader of a `content`.
  return readsOf(followLocally([{ node: call, frame }]).holders, "content").length === 0;
}

/** An optional callback that no caller gives. */
export function isNeverGiven(call: CallNode, { frame }: Holder): boolean {
  const callees = calleesOf(call, frame);
  return callees.length > 0 && callees.every(isNullish);
}

/** The callee is a callback that unseen code gave, or it is given one. */
function callsBack(call: CallNode, holder: Holder): boolean {
  const callee = unwrap(call.expression);
  const declaration = ts.isIdentifier(callee) ? declarationOf(callee) : undefined;
  const isGiven = declaration !== undefined && ts.isParameter(declaration) && !isNeverGiven(call, holder);
  return isGiven || (call.arguments ?? []).some((argument) => isFunction(unwrap(argument)));
}

function isDiscarded(call: ts.Node): boolean {
  const whole = wrapped(call);
  const next = asMethodCall(whole.parent.parent);
  if (next?.receiver === whole && /^(catch|finally)$/.test(next.name)) return isDiscarded(next.call);
  return ts.isExpressionStatement(whole.parent) || ts.isVoidExpression(whole.parent);
}

const COMPUTED = "it is stored or read under a computed key";

/** What only has the value deep inside departs instead. Readers in markup and unread files are found by their text. */
function gapsIn({ gaps }: Flow, depth: number): Handover[] {
  return gaps.flatMap(({ kind, at, detail, holder }) => {
    const causes: Partial<Record<Lost["kind"], string>> = {
      limit: "it passes through too many calls",
      "computed-key": COMPUTED,
      unresolved: `\`${detail}\` leads to no file`,
      syntax: `it goes into ${detail ?? "code that is not understood"}`,
      escapes: `it goes into \`${detail}\``,
    };
    const cause = holder.path.length <= depth ? causes[kind] : undefined;
    return cause ? { at, cause, holder } : [];
  });
}
