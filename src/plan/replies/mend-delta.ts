/** Mends a read of `delta.text` or `delta.partial_json` that takes every delta to have it. */
import { stringCode } from "../../edits/code.js";
import { append, replace, type Edit } from "../../edits/edit.js";
import { testsAround } from "../../flow/conditions.js";
import type { Objection } from "../../requests/replies/objection.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  enclosingFunction,
  isAccess,
  keyOf,
  operatorOf,
  stringOf,
} from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Job } from "../job.js";

const DELTA_TYPES: Record<string, string> = { text: "text_delta", partial_json: "input_json_delta" };

export function mendDelta(job: Job, { at, key = "", trail }: Objection): boolean {
  const type = trail.specimen.key === "delta" ? DELTA_TYPES[key] : undefined;
  const edit =
    type && isAccess(at)
      ? (narrowedTest(job.request, at, type) ??
        narrowedFilter(job.request, at, type) ??
        presenceTest(at) ??
        withDefault(at))
      : undefined;
  if (!edit) return false;
  job.fix("content-index", at, `Allows for deltas without \`${key}\`: other blocks can now be streamed.`, [edit]);
  return true;
}

/** Adds the delta's type to an `if` that asks for `content_block_delta` alone. */
function narrowedTest(request: Request, read: ts.AccessExpression, type: string): Edit | undefined {
  const branch = branchForDeltas(read);
  const fits = branch && takesOnly(request, read, branch.thenStatement);
  return fits ? narrowed(branch.expression, read.expression.getText(), type) : undefined;
}

function branchForDeltas(read: ts.AccessExpression): ts.IfStatement | undefined {
  const { test, holds } = testsAround(read).at(-1) ?? {};
  if (!test || !holds || !isAccess(read.expression) || keyOf(read.expression) !== "delta") return undefined;
  const statement = test.parent;
  return isForDeltas(test) && ts.isIfStatement(statement) && !statement.elseStatement ? statement : undefined;
}

/** Where the types give a delta no `type`, and an empty piece would be passed on as one more message. */
function presenceTest(read: ts.AccessExpression): Edit | undefined {
  const branch = branchForDeltas(read);
  if (!branch || operatorOf(read.parent) === "+=" || hasOtherUse(branch.thenStatement, read)) return undefined;
  return append(branch.expression, ` && ${read.getText()}`);
}

function hasOtherUse(code: ts.Node, read: ts.Node): boolean {
  return code.getText().replaceAll(read.getText(), "").includes("delta");
}

/** The same, for the `filter` before the `map` that has the read. */
function narrowedFilter(request: Request, read: ts.AccessExpression, type: string): Edit | undefined {
  const callback = enclosingFunction(read);
  const filter = asMethodCall(asMethodCall(callback && callTaking(callback))?.receiver);
  const [predicate] = filter?.name === "filter" ? filter.call.arguments : [];
  if (!callback || !predicate || !ts.isArrowFunction(predicate) || !isForDeltas(predicate.body)) return undefined;
  const [event] = predicate.parameters;
  const isPlain = event && ts.isIdentifier(event.name) && takesOnly(request, read, callback);
  return isPlain ? narrowed(predicate.body, `${event.name.getText()}.delta`, type) : undefined;
}

function isForDeltas(test: ts.Node): boolean {
  const isTest = ts.isBinaryExpression(test) && /^===?$/.test(operatorOf(test) ?? "");
  return isTest && stringOf(test.right) === "content_block_delta";
}

/** `code` has no other use for the delta, and the types let its `type` be tested. */
function takesOnly({ reply }: Request, read: ts.AccessExpression, code: ts.Node): boolean {
  const { expression: delta } = read;
  if (!isAccess(delta) || hasOtherUse(code, read)) return false;
  const event = reply.eventFlow.holders.find(({ node }) => node === delta.expression);
  return !isChecked(read) || (event !== undefined && reply.eventTypeAt(event).has("any"));
}

function narrowed(test: ts.Node, delta: string, type: string): Edit {
  return append(test, ` && ${delta}.type === ${stringCode(type, test)}`);
}

/** An empty piece leaves no trace in text that is added up or passed on, but it would in a list. */
function withDefault(read: ts.Node): Edit | undefined {
  const { parent } = read;
  if (operatorOf(parent) === "+") return replace(read, `(${read.getText()} ?? ${stringCode("", read)})`);
  const isAdded = operatorOf(parent) === "+=" || ts.isTemplateSpan(parent);
  const isGiven = callTaking(read) === parent && asMethodCall(parent)?.name !== "push";
  const isPassedOn = isGiven || ts.isYieldExpression(parent) || ts.isVariableDeclaration(parent);
  return isAdded || isPassedOn ? append(read, ` ?? ${stringCode("", read)}`) : undefined;
}
