import { FIELDS } from "../dialects/dialect.js";
import { holdOf, type Hold } from "../dialects/hold.js";
import { demandsBehind } from "../dialects/messages/choices.js";
import type { Edit } from "../edits/edit.js";
import { membersOf } from "../flow/objects.js";
import type { Value } from "../flow/values.js";
import { remember } from "../model/remember.js";
import type { Options, RuleName } from "../model/result.js";
import { isIgnored, isIgnoredAt } from "../requests/ignore.js";
import { ts } from "../syntax/compiler.js";
import { isAssignment, operatorOf } from "../syntax/nodes.js";
import { isSpot, spotOf, type Place } from "../syntax/place.js";
import type { Project } from "../syntax/project.js";
import { findConversations, type Conversation } from "./conversation.js";
import type { Job } from "./job.js";
import { LostCalls } from "./lost-calls.js";

/** Which requests share which code, and what may be edited. Rules consult it before they change a shared value. */
export class Board {
  readonly lostCalls: LostCalls;
  private readonly conversations: Map<Job, Conversation>;
  private readonly users = new Map<ts.Node, Set<Job>>();
  private readonly answers = new Map<object, Map<string, unknown>>();

  constructor(
    readonly project: Project,
    readonly options: Options,
    readonly jobs: readonly Job[],
    /** No request is moved; the chosen rules apply to the code as it stands. */
    readonly isStandalone: boolean,
  ) {
    for (const job of jobs) this.register(job);
    this.conversations = findConversations(jobs);
    this.lostCalls = new LostCalls(jobs);
  }

  private register(job: Job): void {
    const { request } = job;
    const use = (node: ts.Node): unknown => remember(this.users, node, () => new Set<Job>()).add(job);
    const useValue = (value: Value): void => {
      use(value.node);
      for (const { node } of value.slots) [node, node.parent].forEach(use);
      if (value.kind === "undefined") for (const { object } of value.holes) use(object);
    };
    for (const { call } of request.levels) use(call);
    use(request.body.node);
    request.dialect.framework?.passesThrough?.(request).forEach(use);
    for (const field of FIELDS) {
      const { of, path } = request.keyOf(field);
      const values =
        field === "model" ? request.field(field).filter((it) => it.kind !== "literal") : request.field(field);
      const above = path.slice(1).flatMap((_, index) => membersOf(of, ...path.slice(0, index + 1)));
      [...values, ...above].forEach(useValue);
    }
    demandsBehind(request.field("choice")).forEach(useValue);
    if (request.idValue) useValue(request.idValue);
    const tools = request.tools.flatMap(({ values }) => values);
    [...tools, ...membersOf(tools, "strict")].forEach(useValue);
  }

  usersOf(node: ts.Node): ReadonlySet<Job> {
    return this.users.get(node) ?? new Set();
  }

  /** Whether the node is part of some request: its body, or a call on its way out. */
  isPartOfRequest(node: ts.Node): boolean {
    const [user] = this.usersOf(node);
    if (!user || !ts.isCallExpression(node)) return user !== undefined;
    const { request } = user;
    const onTheWay = request.dialect.framework?.passesThrough?.(request) ?? [];
    // What a package makes of the settings is the body too, but nothing of it is known.
    const isKnownBody = request.body.node === node && request.body.kind === "object";
    return isKnownBody || onTheWay.includes(node) || request.levels.some(({ call }) => call === node);
  }

  conversationOf(job: Job): Conversation {
    return this.conversations.get(job) ?? { before: [], after: [] };
  }

  /** Answers a question about a node once, until a request is held and the answer may differ. */
  once<T>(node: object, question: string, answer: () => T): T {
    const answers = remember(this.answers, node, () => new Map<string, unknown>());
    return remember(answers, question, answer) as T;
  }

  forgetAnswers(): void {
    this.answers.clear();
  }

  /** A request that shares `node` and does not agree. */
  dissenter(node: ts.Node, question: string, agrees: (user: Job) => boolean): Job | undefined {
    return this.once(node, `dissent ${question}`, () => {
      for (const user of this.usersOf(node)) if (!agrees(user)) return user;
      return undefined;
    });
  }

  /** What holds a request that cannot change `node` without `other`. */
  holdsFor(other: Job, rule: RuleName, node: ts.Node, what: string): Hold[] {
    if (other.status === "held") return other.holds;
    // It is about to be held, and that is the root cause.
    if (other.status === "active" && other.work?.holds.length) return [...other.work.holds];
    const file = this.fileOf(other.request.outermostCall);
    const facts = { what, file, model: other.finalId ?? "a model chosen at run time" };
    if (other.status === "ignored") return [holdOf("shared-with-ignored", node, facts, rule)];
    if (other.request.lostCallers.length > 0) return [holdOf("shared-with-lost", node, facts, rule)];
    if (other.status === "active") return [holdOf("shared-with-other-need", node, facts, rule)];
    const reason = other.request.model?.family === "haiku" ? "shared-with-haiku" : "shared-with-unmoved";
    return [holdOf(reason, node, facts, rule)];
  }

  holdFor(job: Job, other: Job, rule: RuleName, node: ts.Node, what: string): void {
    job.holds.push(...this.holdsFor(other, rule, node, what));
  }

  fileOf(at: Place): string {
    return this.project.workspace.relative(spotOf(at).path);
  }

  isIgnored(at: Place, rule: RuleName): boolean {
    return isSpot(at) ? isIgnoredAt(this.project, at, rule) : isIgnored(at, rule);
  }

  runs(rule: RuleName): boolean {
    const { only, skip } = this.options;
    return (!only?.length || only.includes(rule)) && !skip?.includes(rule);
  }

  /** What forbids a rule to make an edit, if anything. */
  obstacleTo(rule: RuleName, { at }: { at: Place }): Hold | undefined {
    if (!this.runs(rule)) return holdOf("rule-skipped", at, { rule }, rule);
    if (this.isIgnored(at, rule)) return holdOf("code-ignored", at, {}, rule);
    // Such an assignment stands for its own value, but code put around it would not be assigned.
    const isCompound = !isSpot(at) && isAssignment(at) && operatorOf(at) !== "=";
    if (isCompound) return holdOf("compound-assignment", at, { operator: operatorOf(at) ?? "" }, rule);
    const { workspace } = this.project;
    const { path } = spotOf(at);
    if (workspace.isWritable(path)) return undefined;
    return holdOf(workspace.includes(path) ? "file-generated" : "file-outside", at, { file: this.fileOf(at) }, rule);
  }

  /** The first attempt whose edits are allowed; else the first that gave any, so that its obstacle is reported. */
  firstAllowed(rule: RuleName, attempts: readonly (() => Edit[] | undefined)[]): Edit[] | undefined {
    let forbidden: Edit[] | undefined;
    for (const attempt of attempts) {
      const edits = attempt();
      forbidden ??= edits;
      if (this.allows(rule, edits)) return edits;
    }
    return forbidden;
  }

  allows(rule: RuleName, edits: readonly Edit[] | undefined): edits is Edit[] {
    return edits !== undefined && edits.every((edit) => !this.obstacleTo(rule, edit));
  }
}
