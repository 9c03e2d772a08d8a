/** Makes the author's `catch` log a guard's error that it would drop without a trace. */
import { arrowCode, freeName, globalCode } from "../../edits/code.js";
import { append, insertFirst, splice, type Edit } from "../../edits/edit.js";
import { indentAt, layOut, styleAt } from "../../edits/style.js";
import { silentCatchers, type Catcher } from "../../requests/replies/catchers.js";
import { ts } from "../../syntax/compiler.js";
import { isFunction } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

const RULE = "missing-tool-call";
const NAMES = ["error", "cause"] as const;

export function warnInSilentCatches(job: Job, board: Board, guard: ts.Node): void {
  const { request } = job;
  for (const catcher of board.once(guard, `catchers ${request.outermostCall.pos}`, () =>
    silentCatchers(request, guard),
  )) {
    const edits = logging(catcher);
    if (board.allows(RULE, edits))
      job.fix(RULE, catcher.at, "Logs the error: a skipped call now ends up here, and would pass in silence.", edits);
    else job.review(RULE, catcher.at, "A skipped tool call now throws, and this drops the error unseen. Log it here.");
  }
}

function logging({ at, call }: Catcher): Edit[] | undefined {
  if (ts.isCatchClause(at)) {
    const afterKeyword = at.getStart() + "catch".length;
    return logFirst(at.block, at.variableDeclaration, (name) => splice(at, afterKeyword, afterKeyword, ` (${name})`));
  }
  if (isFunction(at) && at.body) {
    const { pos } = at.parameters;
    return logFirst(at.body, at.parameters[0], (name) => splice(at, pos, pos, name));
  }
  return call && logOnTheWay(call);
}

function logFirst(body: ts.Node, error: ts.NamedDeclaration | undefined, declare: (name: string) => Edit): Edit[] {
  const given = error?.name?.getText();
  const name = given ?? freeName(NAMES, body);
  return [
    ...(given ? [] : [declare(name)]),
    ...insertFirst(body, `${globalCode("console.warn", body)}(${name})${styleAt(body).semi}`),
  ];
}

/** For a catcher that has no code of its own, as `Promise.allSettled`. */
function logOnTheWay(call: ts.Node): Edit[] {
  const name = freeName(NAMES, call);
  const style = styleAt(call);
  const body = `{\n\t${globalCode("console.warn", call)}(${name})${style.semi}\n\tthrow ${name}${style.semi}\n}`;
  return [append(call, layOut(`.catch(${arrowCode(name, undefined, body, call)})`, indentAt(call), style), -6)];
}
