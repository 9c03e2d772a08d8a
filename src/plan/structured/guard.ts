/** A refused or cut-off reply has no whole JSON, and must throw. */
import { MESSAGES } from "../../dialects/messages/dialect.js";
import { freeName, globalCode, stringCode } from "../../edits/code.js";
import { insertAfter, insertBefore, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { readsOf } from "../../flow/flow.js";
import { Misfit, type Extraction } from "../../requests/extraction.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { comparedWith, contains, exitOf, isFunction, operatorOf, siblingsOf, stringOf } from "../../syntax/nodes.js";
import { lookUp } from "../../syntax/scope.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { alarmCode, type Subject } from "../replies/alarm.js";
import { siteAt, type Site } from "../replies/guard-site.js";
import { ReplyView } from "../replies/reply-view.js";
import { callStatement, ifStatement, indented } from "../replies/statements.js";

const FUNCTION = "assertComplete";
const COMMENT = "/** A refused or cut-off reply holds no whole JSON. */";

export class StopGuard {
  private readonly view: ReplyView;
  private readonly reasonReads: ts.Node[];
  /** The author's exits on the reason to stop that follow the site, and keep their turn. */
  private readonly ownChecks: ts.IfStatement[] = [];

  private constructor(
    request: Request,
    readonly site: Site,
    board: Board,
  ) {
    this.view = new ReplyView(request, board, site);
    this.reasonReads = readsOf(request.reply.message.holders, "stop_reason").map(({ node }) => node);
    for (const next of statementsAfter(site)) {
      if (!this.isOwnCheck(next)) break;
      this.ownChecks.push(next);
    }
  }

  /** It stands where the format is written, else further out, else further in. */
  static for({ request }: Job, { frame }: Extraction, board: Board): StopGuard | Misfit {
    const written = (request.levelOf(frame) ?? 0) + 1;
    const levels = [...request.levels.slice(0, written).reverse(), ...request.levels.slice(written)];
    const [site] = levels.flatMap((level) => siteAt(request, level) ?? []);
    const guard = site && new StopGuard(request, site, board);
    return guard?.view.stopReason() ? guard : new Misfit("its reply has no place for a check of `stop_reason`");
  }

  private isOwnCheck(statement: ts.Statement): statement is ts.IfStatement {
    if (!ts.isIfStatement(statement) || statement.elseStatement || !exitOf(statement.thenStatement)) return false;
    const reads = this.reasonReads.filter((read) => contains(statement.expression, read));
    return reads.length > 0 && !reads.some((read) => comparesWithCall(read, "="));
  }

  /** The author's code already leaves on every reason but a call. */
  get isNeeded(): boolean {
    const last = this.ownChecks.at(-1) ?? this.site.place;
    const isBefore = (check: ts.Node): boolean =>
      check.parent === last.parent && (check.end <= last.pos || this.ownChecks.includes(check as ts.IfStatement));
    return !this.reasonReads.some((read) => {
      const check = read.parent.parent;
      return comparesWithCall(read, "!") && ts.isIfStatement(check) && this.isOwnCheck(check) && isBefore(check);
    });
  }

  /** Checked JavaScript would need the types in comments, and typed scripts share one global scope. */
  get canShare(): boolean {
    const { typed, file } = sourceOf(this.site.place);
    return this.isNeeded && !this.view.prelude && (typed ? ts.isExternalModule(file) : !isChecked(this.site.place));
  }

  /** `shared` is the name of the file's function for its guards. */
  edits(shared?: string): Edit[] {
    if (!this.isNeeded) return [];
    const { site, view } = this;
    const code = view.prelude + (shared === undefined ? this.writtenOut() : this.callOf(shared));
    const last = this.ownChecks.at(-1);
    return [...(last ? insertAfter(last, code) : site.insert(code)), ...view.widenings];
  }

  private callOf(name: string): string {
    const { place, nullable } = this.site;
    const call = callStatement(name, [this.view.name], place, 0);
    return nullable ? `if (${this.view.name}) ${call}` : call;
  }

  private writtenOut(): string {
    const { site, view } = this;
    const reason = `${view.name}.stop_reason`;
    const last = this.ownChecks.at(-1);
    const [end, block] = [last?.end ?? site.place.pos, (last ?? site.place).parent];
    // `!==` would narrow the type, and turn a later comparison of the author's into an error.
    const isComparedLater = this.reasonReads.some(
      (read) => read.pos >= end && contains(ts.findAncestor(block, isFunction) ?? block.getSourceFile(), read),
    );
    const isLoose = isChecked(site.place) && (isComparedLater || !view.allowsReason("end_turn"));
    const all = site.nullable ? [view.name] : [];
    const subject = { dialect: MESSAGES, reply: view.name, place: last ?? site.place, depth: 0 };
    return guardCode(all, isLoose ? `${globalCode("String", site.place)}(${reason})` : reason, subject);
  }
}

/** What runs next with the reply in its variable, also after a `try` that ends with the call. */
function statementsAfter({ variable, place, holder }: Site): ts.Statement[] {
  const attempt: ts.Node | undefined = place.parent.parent;
  const isCall = holder.from !== undefined && contains(place, holder.from.node);
  const leavesTry =
    variable !== undefined &&
    isCall &&
    attempt !== undefined &&
    ts.isTryStatement(attempt) &&
    attempt.tryBlock === place.parent &&
    !contains(attempt, variable) &&
    exitOf(attempt.catchClause?.block) !== undefined;
  if (leavesTry) return siblingsOf(attempt)?.filter(({ pos }) => pos >= attempt.end) ?? [];
  return (variable && siblingsOf(place)?.filter(({ pos }) => pos >= place.pos)) ?? [];
}

function comparesWithCall(read: ts.Node, sign: "=" | "!"): boolean {
  return stringOf(comparedWith(read)) === "tool_use" && operatorOf(read.parent)?.startsWith(sign) === true;
}

function guardCode(all: readonly string[], reason: string, subject: Subject): string {
  const { place, depth } = subject;
  const alarm = alarmCode("throw new Error", ["No complete JSON"], { ...subject, depth: depth + 1 });
  return ifStatement({ all, any: [`${reason} !== ${stringCode("end_turn", place)}`] }, alarm, place, depth);
}

/** The edits of one guard. Where its file has several among `all`, they call one function. */
export function guardEdits(guard: StopGuard, all: readonly StopGuard[]): Edit[] {
  const source = sourceOf(guard.site.place);
  const sharing = all.filter((it) => it.canShare && sourceOf(it.site.place) === source);
  const [first, second] = [...new Set(sharing.map(({ site }) => site.place))].sort((a, b) => a.pos - b.pos);
  if (!guard.canShare || !first || !second) return guard.edits();
  const place = ts.findAncestor(first, ({ parent }) => ts.isSourceFile(parent)) as ts.Node;
  const isHidden = (name: string): boolean => sharing.some(({ site }) => lookUp(name, site.place) !== undefined);
  const name = freeName([FUNCTION], place, isHidden);
  const { pad } = styleAt(place);
  const signature = source.typed ? `(response: {${pad}stop_reason?: string | null${pad}}): void` : "(response)";
  const body = guardCode([], "response.stop_reason", { dialect: MESSAGES, reply: "response", place, depth: 1 });
  const declaration = `${COMMENT}\nfunction ${name}${signature} {\n${indented(body)}\n}\n`;
  return [...insertBefore(place, declaration, -31), ...guard.edits(name)];
}
