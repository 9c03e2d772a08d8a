/** What the code does with one added block or event. */
import { testsAround } from "../../flow/conditions.js";
import { followLocally, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callOf,
  callTaking,
  comparedWith,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  isFunction,
  isIncrement,
  isReturnValue,
  loopAround,
  operatorOf,
  wrapped,
} from "../../syntax/nodes.js";
import { sourceOf, spellingsOf } from "../../syntax/source.js";
import { hasComputedKey, isInspected } from "./handovers.js";
import { isInHistory } from "./lineage.js";
import { isLogged } from "./logging.js";
import type { Objection } from "./objection.js";
import { isBlank } from "./outcome.js";
import type { Probe } from "./probe.js";
import { isNamedIn, keysMissingFrom, kindOf } from "./specimens.js";
import type { Trail } from "./trail.js";

export function itemObjections(trail: Trail): Objection[] {
  const handlers = trail.flow.holders.filter(({ node }) => isHandedOne(node));
  return [
    ...blindReads(trail),
    ...lookUpsByKind(trail),
    ...handlers.flatMap((holder) => strayStatements(trail, holder)),
    ...handedOver(trail),
  ];
}

function isHandedOne(node: ts.Node): boolean {
  return ts.isParameter(node) || ts.isVariableDeclaration(node) || ts.isElementAccessExpression(node);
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

/** Statements that the specimen is sure to run, although they were written for something else. */
function strayStatements(trail: Trail, holder: Holder): Objection[] {
  const { specimen } = trail;
  const probe = trail.probeAt(holder);
  const { scope } = probe;
  const isEvent = specimen.role !== "block";
  const isInLoop = probe.isIterated || (isEvent && loopAround(holder.node) !== undefined);
  // A text block that was searched for is no surprise.
  if (!isInLoop && !probe.isGiven && specimen.addition === "prose") return [];
  const isNamed = isNamedIn(scope, specimen) || trail.isExpectedAt(holder);
  const isStray = (statement: ts.Statement): boolean => {
    if (ts.isThrowStatement(statement)) return true;
    if (leavesLoop(statement)) return isInLoop && (specimen.addition === "thinking" || !isNamed || isEvent);
    if (isEvent) return isLastOfBlock(trail) && parsesJson(statement);
    return (
      !isNamed && ts.isExpressionStatement(statement) && !isLogged(statement.expression) && !passesOn(trail, statement)
    );
  };
  const isSure = (statement: ts.Statement): boolean => {
    const reach = probe.reachOf(statement);
    if (reach !== "always") return reach === "chosen" || (reach === "maybe" && isOpenTo(trail, holder, statement));
    return (probe.isIterated && leavesLoop(statement)) || (!isEvent && addsEntry(statement, probe));
  };
  const statements = descendants(scope, ts.isStatement, (it) => !isFunction(it));
  const later = statements.filter(({ pos }) => pos >= holder.node.pos);
  const at = later.find((it) => (isStray(it) && isSure(it)) || failsAssertion(it, probe));
  const reason = isLastOfBlock(trail) ? "stream-position" : "block-unexpected";
  return at ? [{ reason, at, holder, trail }] : [];
}

/** Whether a test of the block has a say in a statement that an added thinking block may run. */
function isOpenTo(trail: Trail, holder: Holder, statement: ts.Statement): boolean {
  const { specimen, flow } = trail;
  if (specimen.role !== "block" || specimen.addition !== "thinking" || isInHistory(holder, trail)) return false;
  const kinds = trail.readsOf("type");
  const tests = testsAround(statement, holder.node).flatMap(({ test }) => test ?? []);
  return [...flow.holders, ...kinds].some(({ node }) => tests.some((test) => contains(test, node)));
}

/** `parts.push(…)`, `count++` or `text += …` for every block, so that the added one leaves a trace too. */
function addsEntry(statement: ts.Statement, probe: Probe): boolean {
  const isForEach = probe.isIterated || /^(forEach|reduce)$/.test(asMethodCall(callTaking(probe.scope))?.name ?? "");
  if (!isForEach || !ts.isExpressionStatement(statement)) return false;
  const { expression } = statement;
  if (isIncrement(expression)) return true;
  if (ts.isBinaryExpression(expression))
    return operatorOf(expression) === "+=" && !isBlank(probe.outcomeOf(expression.right));
  const push = asMethodCall(expression);
  return push?.name === "push" && !push.call.arguments.some(ts.isSpreadElement);
}

function failsAssertion(statement: ts.Statement, probe: Probe): boolean {
  const call = ts.isExpressionStatement(statement) ? statement.expression : undefined;
  if (!call || !ts.isCallExpression(call) || !/assert|invariant/i.test(dottedName(call.expression))) return false;
  const [first, second] = call.arguments.map((argument) => probe.outcomeOf(argument));
  const isEqualityTest = /equal$/i.test(dottedName(call.expression));
  const fails = isEqualityTest ? first && second && first.value !== second.value : first && !first.value;
  return fails === true && probe.reachOf(statement) !== "never";
}

function isLastOfBlock({ specimen }: Trail): boolean {
  return /^content_?block_?stop$/i.test(kindOf(specimen));
}

export function parsesJson(statement: ts.Statement): boolean {
  const isSimple = ts.isExpressionStatement(statement) || ts.isVariableStatement(statement);
  const isCaught = ts.isTryStatement(statement.parent.parent);
  return isSimple && !isCaught && /JSON\.parse\([^|?]*$/.test(statement.getText());
}

export function leavesLoop(statement: ts.Statement): boolean {
  if (!ts.isBreakStatement(statement)) return ts.isReturnStatement(statement);
  const target = ts.findAncestor(statement, (it) => ts.isSwitchStatement(it) || ts.isIterationStatement(it, false));
  return statement.label !== undefined || (target !== undefined && !ts.isSwitchStatement(target));
}

/** The block goes on whole, and is followed from there. */
function passesOn({ flow }: Trail, statement: ts.Node): boolean {
  return flow.holders.some(({ node }) => contains(statement, node) && !accessOn(node));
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
