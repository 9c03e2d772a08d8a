/** Code that an added block or event runs, although it was written for something else. */
import { testsAround } from "../../flow/conditions.js";
import type { Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callTaking,
  comparedWith,
  contains,
  descendants,
  dottedName,
  isAssignment,
  isFunction,
  isIncrement,
  loopAround,
  mentionsString,
  operatorOf,
  unwrap,
  wrapped,
} from "../../syntax/nodes.js";
import { postsEmptyText } from "./empty-text.js";
import { isJoinedApart } from "./indexes.js";
import { isInHistory } from "./lineage.js";
import { isLogged } from "./logging.js";
import type { Objection } from "./objection.js";
import { isBlank } from "./outcome.js";
import type { Probe } from "./probe.js";
import { isNamedIn, kindOf } from "./specimens.js";
import type { Trail } from "./trail.js";

const RUNS_FOR_EACH = /^(forEach|reduce|on)$/;

/** `holder` is the variable that is handed the specimen. */
export function strayCode(trail: Trail, holder: Holder): Objection[] {
  const at = new Handler(trail, holder).firstStray();
  return at ? [{ reason: isLastOfBlock(trail) ? "stream-position" : "block-unexpected", at, holder, trail }] : [];
}

/** The code that runs once for each block or event. */
class Handler {
  private readonly probe: Probe;
  private readonly isBlock: boolean;
  /** The code asks for the specimen's kind by name, and so expects it. */
  private readonly isNamed: boolean;
  private readonly isInLoop: boolean;

  constructor(
    private readonly trail: Trail,
    private readonly holder: Holder,
  ) {
    this.probe = trail.probeAt(holder);
    this.isBlock = trail.specimen.role === "block";
    this.isNamed = isNamedIn(this.probe.scope, trail.specimen) || trail.isExpectedAt(holder);
    this.isInLoop = this.probe.isIterated || (!this.isBlock && loopAround(holder.node) !== undefined);
  }

  firstStray(): ts.Node | undefined {
    const { probe, trail, holder } = this;
    const { scope } = probe;
    // A text block that was searched for is no surprise.
    if (!this.isInLoop && !probe.isGiven && trail.specimen.addition === "prose") return undefined;
    if (ts.isArrowFunction(scope) && !ts.isBlock(scope.body))
      return this.isForEach && this.changesResult(scope.body) ? scope.body : undefined;
    const statements = descendants(scope, ts.isStatement, (it) => !isFunction(it));
    return statements.filter(({ pos }) => pos >= holder.node.pos).find((it) => this.isStray(it));
  }

  private get isForEach(): boolean {
    return this.probe.isIterated || RUNS_FOR_EACH.test(asMethodCall(callTaking(this.probe.scope))?.name ?? "");
  }

  private isStray(statement: ts.Statement): boolean {
    if (ts.isThrowStatement(statement)) return this.isSingledOut(statement);
    if (leavesLoop(statement)) {
      const matters = this.isInLoop && (this.trail.specimen.addition === "thinking" || !this.isNamed || !this.isBlock);
      return matters && (this.isSingledOut(statement) || (this.probe.isIterated && this.isAlwaysRun(statement)));
    }
    if (failsAssertion(statement, this.probe) || postsEmptyText(statement, this.trail, this.probe)) return true;
    if (isLastOfBlock(this.trail) && parsesJson(statement)) return this.isSingledOut(statement);
    return ts.isExpressionStatement(statement) && this.changesResult(statement.expression);
  }

  private changesResult(code: ts.Expression): boolean {
    if (this.isNamed && !this.isAtUnknownBlock) return false;
    if (isLogged(code) || this.probe.reachOf(code) === "never") return false;
    if (this.passesOn(code)) return this.isBlock && this.isForEach && this.keepsFirst(code);
    if (isFirstOfBlock(this.trail) && this.keepsFirstKind(code)) return true;
    if (!this.isBlock) return this.isSingledOut(code) && this.changesStream(code);
    if (!this.isAlwaysRun(code)) return this.isSingledOut(code);
    return this.isForEach && (isIncrement(code) || this.addsEntry(code) || this.recordsKind(code));
  }

  /** Code for the start or end of a block names that event, and may still not expect this kind of block. */
  private get isAtUnknownBlock(): boolean {
    const { trail, probe } = this;
    return isLastOfBlock(trail) || (isFirstOfBlock(trail) && !mentionsString(probe.scope, "thinking"));
  }

  private isAlwaysRun(node: ts.Node): boolean {
    return this.probe.reachOf(node) === "always";
  }

  /** Tests of the specimen lead there. For a thinking block, others may have a say too. */
  private isSingledOut(node: ts.Node): boolean {
    const { trail, holder } = this;
    const reach = this.probe.reachOf(node);
    if (reach !== "maybe") return reach === "chosen";
    if (!this.isBlock || trail.specimen.addition !== "thinking" || isInHistory(holder, trail)) return false;
    const tests = testsAround(node, holder.node).flatMap(({ test }) => test ?? []);
    return [...trail.flow.holders, ...trail.readsOf("type")].some((it) =>
      tests.some((test) => contains(test, it.node)),
    );
  }

  /** The specimen goes on whole, and is followed from there. */
  private passesOn(code: ts.Node): boolean {
    return this.trail.flow.holders.some(({ node }) => contains(code, node) && !accessOn(node));
  }

  /** The event's block goes on whole, and is followed from there. */
  private passesPart(code: ts.Node): boolean {
    return this.trail.readsOf("content_block").some(({ node }) => contains(code, node) && !accessOn(node));
  }

  /** `first ??= block`, or an assignment that a test may keep from being repeated. */
  private keepsFirst(code: ts.Expression): boolean {
    if (!isAssignment(code) || !ts.isIdentifier(code.left) || !ts.isIdentifier(unwrap(code.right))) return false;
    return operatorOf(code) !== "=" || this.probe.reachOf(code) === "maybe";
  }

  /** `kind ??= event.content_block.type`, or an assignment of it under a test of what it is assigned to. */
  private keepsFirstKind(code: ts.Expression): boolean {
    if (!isAssignment(code) || !code.right.getText().includes("content_block")) return false;
    const target = code.left.getText();
    const isOnce = testsAround(code, this.holder.node).some(({ test }) =>
      test
        ?.getText()
        .split(/[^\w$.]+/)
        .includes(target),
    );
    return isOnce || /^(\?\?|\|\|)=$/.test(operatorOf(code) ?? "");
  }

  /** `parts.push(…)` or `text += …`, so that the added block leaves a trace too. */
  private addsEntry(code: ts.Expression): boolean {
    if (ts.isBinaryExpression(code)) return operatorOf(code) === "+=" && !isBlank(this.probe.outcomeOf(code.right));
    const push = asMethodCall(code);
    return push?.name === "push" && !push.call.arguments.some(ts.isSpreadElement);
  }

  /** Its `type` is stored or passed on, and not only tested. */
  private recordsKind(code: ts.Expression): boolean {
    const isKept = (node: ts.Node): boolean => !comparedWith(node) && !ts.isOptionalChain(wrapped(node).parent.parent);
    return this.trail.readsOf("type").some(({ node }) => contains(code, node) && isKept(node));
  }

  /** An entry for the end of each block, or a call in the branch for whatever is of no known kind. */
  private changesStream(code: ts.Expression): boolean {
    const { trail, holder } = this;
    const isJudgedByRead = trail.flow.holders.some(({ node }) => contains(code, node));
    if (isLastOfBlock(trail)) return this.addsEntry(code) || (isSignal(code) && !isJudgedByRead);
    if (isFirstOfBlock(trail)) {
      const isFiled = asMethodCall(code)?.name === "set";
      return (this.addsEntry(code) || (isSignal(code) && !isFiled)) && !this.passesPart(code);
    }
    if (trail.specimen.role === "event" && this.addsEntry(code)) return isJoinedApart(asMethodCall(code)?.receiver);
    if (trail.specimen.role !== "part" || isJudgedByRead || !ts.isCallExpression(unwrap(code))) return false;
    const failed = testsAround(code, holder.node).flatMap(({ test, holds }) => (test && !holds ? test : []));
    return trail.readsOf("type").some(({ node }) => failed.some((test) => contains(test, node)));
  }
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

function isFirstOfBlock({ specimen }: Trail): boolean {
  return specimen.addition === "thinking" && kindOf(specimen) === "content_block_start";
}

/** It tells other code that something has happened. */
function isSignal(code: ts.Expression): boolean {
  return ts.isYieldExpression(code) || ts.isCallExpression(unwrap(code));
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
