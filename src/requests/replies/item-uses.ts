/** What the code does with one added block or event. */
import { followLocally, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callOf,
  callTaking,
  comparedWith,
  contains,
  dottedName,
  enclosingFunction,
  isReturnValue,
  loopAround,
  operatorOf,
  wrapped,
} from "../../syntax/nodes.js";
import { sourceOf, spellingsOf } from "../../syntax/source.js";
import { hasComputedKey, isInspected } from "./handovers.js";
import { isLogged } from "./logging.js";
import type { Objection } from "./objection.js";
import type { Probe } from "./probe.js";
import { keysMissingFrom, kindOf } from "./specimens.js";
import { strayCode } from "./stray-code.js";
import type { Trail } from "./trail.js";

export function itemObjections(trail: Trail): Objection[] {
  // A part of an event is often read in place, and never given a name.
  const handlers = trail.flow.holders.filter(({ node, from }) => isHandedOne(node) || isPartOf(from, trail));
  return [
    ...blindReads(trail),
    ...lookUpsByKind(trail),
    ...handlers.flatMap((holder) => strayCode(trail, holder)),
    ...handedOver(trail),
  ];
}

function isHandedOne(node: ts.Node): boolean {
  return ts.isParameter(node) || ts.isVariableDeclaration(node) || ts.isElementAccessExpression(node);
}

function isPartOf(event: Holder | undefined, { specimen, starts }: Trail): boolean {
  return specimen.role === "part" && starts[0]?.from === event;
}

function blindReads(trail: Trail): Objection[] {
  const reason = trail.specimen.role === "block" ? "block-assumed" : "delta-assumed";
  return keysMissingFrom(trail.specimen).flatMap((key) =>
    trail.readsOf(key).flatMap((read): Objection[] => {
      const holder = read.from as Holder;
      const probe = trail.probeAt(holder);
      const uses = followLocally([{ node: read.node, frame: read.frame }]).holders;
      const at = uses.find((use) => isFirstHand(use, probe) && !bearsMissing(use, probe.isGiven));
      return at ? [{ reason, at: read.node, key, holder, trail }] : [];
    }),
  );
}

/** `handlers[block.type]`, in a file that has no entry for this kind. */
function lookUpsByKind(trail: Trail): Objection[] {
  const reads = trail.specimen.role === "event" ? [] : trail.readsOf("type");
  return reads.flatMap(({ node: type, frame, from }) => {
    const holder = from as Holder;
    const entries = followLocally([{ node: type, frame }]).holders.flatMap(({ node }) => {
      const isKey = ts.isElementAccessExpression(node.parent) && node.parent.argumentExpression === node;
      return isKey && trail.probeAt(holder).reachOf(node) !== "never" ? { node: node.parent, frame } : [];
    });
    const isUsed = ({ node }: Holder): boolean => {
      const use = accessOn(node) ?? callOf(node);
      return use !== undefined && !ts.isOptionalChain(use);
    };
    const uses = followLocally(entries).holders;
    const isBlind = uses.some(isUsed) && !uses.some(({ node }) => ts.isExpression(node) && isTested(node));
    const hasEntry = spellingsOf(sourceOf(type), kindOf(trail.specimen)).length > 0;
    return isBlind && !hasEntry ? { reason: "block-unexpected", at: type, holder, trail } : [];
  });
}

/** Whether the missing value gets here, with no test and no default on the way. */
function isFirstHand({ node, from }: Holder, probe: Probe): boolean {
  if (from && (!isFirstHand(from, probe) || (ts.isExpression(from.node) && isTested(from.node)))) return false;
  if (ts.isBindingElement(node) && node.initializer) return false;
  return !ts.isExpression(node) || !contains(probe.scope, node) || probe.reachOf(node) !== "never";
}

function isTested(node: ts.Node): boolean {
  const whole = wrapped(node);
  const { parent } = whole;
  if (ts.isConditionalExpression(parent)) return parent.condition === whole;
  if (ts.isBinaryExpression(parent) && /^(&&|\|\||\?\?)$/.test(operatorOf(parent) ?? ""))
    return parent.left === whole || isTested(parent);
  const isTest = ts.isIfStatement(parent) || ts.isSwitchStatement(parent) || ts.isPrefixUnaryExpression(parent);
  return isTest || ts.isTypeOfExpression(parent) || comparedWith(node) !== undefined;
}

/** Whether `undefined` does no harm here, or only passes on to where it is judged. */
function bearsMissing({ node, frame }: Holder, isGivenOne: boolean): boolean {
  if (!ts.isExpression(node) || wrapped(node) !== node || isTested(node) || isLogged(node)) return true;
  const { parent } = node;
  if (accessOn(node)) return accessOn(node)?.questionDotToken !== undefined;
  if (ts.isVariableDeclaration(parent)) return ts.isIdentifier(parent.name);
  if (ts.isConditionalExpression(parent) || /^(&&|\|\||\?\?)$/.test(operatorOf(parent) ?? "")) return true;
  // What a callback returns is judged with the list that it runs over.
  const fn = isReturnValue(node) ? enclosingFunction(node) : undefined;
  if (fn) {
    const taker = callTaking(fn);
    const goesOn = taker ? asMethodCall(taker) !== undefined : frame.entry?.fn === fn || isGivenOne;
    return goesOn && !loopAround(node) && asMethodCall(taker)?.name !== "reduce";
  }
  const taker = callTaking(node);
  return taker !== undefined && /^(Boolean|Array\.isArray)$|\.(includes|has)$/.test(dottedName(taker.expression));
}

/** The block or its delta goes to code that cannot be seen, is turned into text, or is read under a computed key. */
function handedOver(trail: Trail): Objection[] {
  const { flow, specimen } = trail;
  if (specimen.role === "event") return [];
  const given = flow.escapes.filter(({ node, path }) => path.length === 0 && !isInspected(node));
  const shown = flow.holders.filter(({ node }) => ts.isTemplateSpan(node.parent) || hasComputedKey(node));
  return [...given, ...shown]
    .filter((holder) => !isLogged(holder.node) && !trail.isExpectedAt(holder))
    .map((holder) => ({ reason: "block-unexpected", at: holder.node, holder, trail }));
}
