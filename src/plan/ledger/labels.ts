/** An id that is stored, logged or returned with a reply says which model gave it. */
import { ts } from "../../syntax/compiler.js";
import { exportedName } from "../../syntax/modules.js";
import {
  callTaking,
  descendants,
  dottedName,
  enclosingFunction,
  isReturnValue,
  keyOf,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, isReference, referencesTo } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { jobsBehind } from "./callers.js";
import { outermostValue } from "./roles.js";

const REQUEST_KEY = /^(?:messages|system|tools|max_?(?:output_?)?tokens|temperature|top_?[pk]|tool_?choice|thinking)$/i;
const RECORDER =
  /(?:^|\.|_)(?:log|record|track|capture|audit|insert|upsert|save|emit|console\.)|(?:Usage|Cost|Log)\w*$/;
const RECORD_KEY =
  /^(?:(?:started|finished|completed|generated)_?at|(?:input|output)_?tokens|cost\w*|latency\w*|duration_?ms)$/i;
/** How many variables may lie between a reply and the record of it. */
const MAX_STEPS = 4;

/** The requests that the literal describes. Empty if it is no label, or may be the model of a request itself. */
export function describedBy(board: Board, literal: ts.Node): Job[] {
  const value = outermostValue(literal);
  const { parent } = value;
  if (ts.isVariableDeclaration(parent) && isNamed(parent)) {
    const uses = exportedName(parent) === undefined ? referencesTo(parent).map((use) => jobsOfUse(board, use)) : [];
    return uses.every((jobs) => jobs.length > 0) ? uses.flat() : [];
  }
  return jobsOfUse(board, value);
}

/** Whether the object that holds the value looks like the body of a request. */
export function isBesideRequestKeys(value: ts.Node): boolean {
  const object = value.parent.parent;
  const isModelKey = /^model(?:_?(?:id|name))?$/i.test(keyOf(value.parent) ?? "");
  if (!isModelKey || !object || !ts.isObjectLiteralExpression(object)) return false;
  return object.properties.some((property) => REQUEST_KEY.test(keyOf(property) ?? ""));
}

export function isRecorder({ expression }: CallNode): boolean {
  return RECORDER.test(dottedName(expression));
}

function isRecordOfCall(node: ts.Node): boolean {
  return ts.isObjectLiteralExpression(node) && node.properties.some((it) => RECORD_KEY.test(keyOf(it) ?? ""));
}

function jobsOfUse(board: Board, value: ts.Node): Job[] {
  if (isBesideRequestKeys(value)) return [];
  const isPart = (node: ts.Node): boolean =>
    ts.isObjectLiteralElement(node) || ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node);
  const record = ts.findAncestor(value, (node) => !isPart(node.parent)) ?? value;
  const call = callTaking(record);
  const isRecorded = call !== undefined && (isRecorder(call) || isRecordOfCall(record));
  // An id that is a bare argument may well be the model of a further request.
  const replies = record === value && !isRecorded ? [] : repliesIn(board, call ?? record, MAX_STEPS);
  if (replies.length > 0) return replies;
  return isRecorded || (record !== value && isReturnValue(record)) ? jobsAround(board, value) : [];
}

/** The requests whose replies the code reads, through local variables. */
function repliesIn(board: Board, code: ts.Node, steps: number): Job[] {
  const names = steps === 0 ? [] : descendants(code, ts.isIdentifier).filter(isReference);
  const variables = names.flatMap((name) => {
    const declaration = declarationOf(name);
    const variable =
      declaration && !ts.isParameter(declaration) && ts.findAncestor(declaration, ts.isVariableDeclaration);
    return variable && variable.initializer && enclosingFunction(variable) ? variable.initializer : [];
  });
  return [...new Set(variables)].flatMap((initializer) => {
    const jobs = jobsBehind(board, initializer);
    return jobs.length > 0 ? jobs : repliesIn(board, initializer, steps - 1);
  });
}

/** The requests of the nearest function around the node that makes any. */
export function jobsAround(board: Board, node: ts.Node): Job[] {
  for (let fn = enclosingFunction(node); fn; fn = enclosingFunction(fn)) {
    const jobs = jobsBehind(board, fn);
    if (jobs.length > 0) return jobs;
  }
  return [];
}
