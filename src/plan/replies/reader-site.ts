/** Where several providers share the call, the guard can stand in the function that reads Claude's reply. */
import { insertFirst } from "../../edits/edit.js";
import { callersOf } from "../../flow/callers.js";
import type { Holder } from "../../flow/flow.js";
import { isAlwaysRun } from "../../syntax/always-run.js";
import { ts } from "../../syntax/compiler.js";
import { enclosingFunction, isFunction, statementOf } from "../../syntax/nodes.js";
import { isNamed } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import type { Site } from "./guard-site.js";

/** `sharers` is the code that every request whose reply gets there must pass. */
export function siteInReader(job: Job, board: Board, sharers: ts.Node): Site | undefined {
  const { reply, levels } = job.request;
  const holder = reply.message.holders.find((it) => ts.isParameter(it.node) && getsEveryRead(it, job));
  const level = levels.find(({ frame }) => frame === holder?.frame.entry?.caller);
  const parameter = holder?.node;
  const body = parameter && isFunction(parameter.parent) ? parameter.parent.body : undefined;
  if (!holder || !level || !parameter || !body || !isNamed(parameter)) return undefined;
  const isOther = (other: Job): boolean =>
    !board.usersOf(sharers).has(other) && other.request.reply.message.holders.some(({ node }) => node === parameter);
  if ([...board.usersOf(level.call)].some(isOther)) return undefined;
  return {
    holder,
    level,
    name: parameter.name.text,
    variable: parameter,
    place: ts.isBlock(body) ? (body.statements[0] ?? body) : body,
    nullable: false,
    cutOffHandled: false,
    insert: (code) => insertFirst(body, code),
  };
}

/** The function has one caller, which hands it each reply, and all reads of the blocks are behind it. */
function getsEveryRead(holder: Holder, { request }: Job): boolean {
  const { entry } = holder.frame;
  const statement = entry && statementOf(entry.call);
  if (!entry || !statement || statement.parent !== enclosingFunction(statement)?.body) return false;
  const { calls, gaps } = callersOf(entry.fn);
  const comesFromIt = (step: Holder | undefined): boolean =>
    step === holder || (step !== undefined && comesFromIt(step.from));
  return (
    isAlwaysRun(entry.call, statement) &&
    gaps.length === 0 &&
    calls.every((call) => call === entry.call) &&
    request.reply.contentReads.every(({ from }) => comesFromIt(from))
  );
}
