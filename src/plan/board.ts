import { ts } from "../syntax/compiler.js";
import { membersOf } from "../flow/objects.js";
import type { Project } from "../syntax/project.js";
import type { Value } from "../flow/values.js";
import type { Edit } from "../edits/edit.js";
import { remember } from "../model/remember.js";
import type { Field } from "../dialects/dialect.js";
import type { Options, RuleName } from "../model/result.js";
import { findConversations, type Conversation } from "./conversation.js";
import { isSpot, spotOf, type Place } from "../syntax/place.js";
import { isIgnored, isIgnoredAt } from "../requests/ignore.js";
import type { Hold, Job } from "./job.js";

/** Which requests share which code, and what may be edited. Rules consult it before they change a shared value. */
export class Board {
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
    request.dialect.framework?.passesThrough?.(request).forEach(use);
    for (const field of Object.keys(request.dialect.paths) as Field[]) {
      const { of, path } = request.keyOf(field);
      const values =
        field === "model" ? request.field(field).filter((it) => it.kind !== "literal") : request.field(field);
      [...values, ...(path.length > 1 ? membersOf(of, ...path.slice(0, 1)) : [])].forEach(useValue);
    }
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
    return user !== undefined && (!ts.isCallExpression(node) || user.request.levels.some(({ call }) => call === node));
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

  /** Holds `job` because it cannot change `node` without `other`. */
  holdFor(job: Job, other: Job, rule: RuleName, node: ts.Node, what: string): void {
    if (other.status === "held") return other.holds.forEach((hold) => job.hold(hold));
    const model = other.finalId ?? "a model chosen at run time";
    const stays =
      other.status === "ignored"
        ? "is ignored"
        : other.status === "idle"
          ? `stays as it is on ${model}`
          : `needs something else on ${model}`;
    job.hold({
      rule,
      at: node,
      reason: `This ${what} is shared with the request in ${this.fileOf(other.request.outermostCall)}, which ${stays}.`,
      remedy: `Give each request its own ${what}${other.status === "idle" && other.request.model?.family === "haiku" ? ", or move both with --to" : ""}.`,
      firm: true,
    });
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
    const base = { rule, at, firm: true };
    if (!this.runs(rule)) {
      return {
        ...base,
        chosen: true,
        reason: `This needs the ${rule} rule, which is skipped.`,
        remedy: "Run again with that rule.",
      };
    }
    if (this.isIgnored(at, rule)) {
      return {
        ...base,
        chosen: true,
        reason: "An ignore comment covers code that would have to change.",
        remedy: "Remove the comment to migrate the request.",
      };
    }
    const { workspace } = this.project;
    const { path } = spotOf(at);
    if (workspace.isWritable(path)) return undefined;
    const file = this.fileOf(at);
    return workspace.includes(path)
      ? {
          ...base,
          reason: `${file} would have to change, but is generated or lies behind a symlink.`,
          remedy: "Change it at its source.",
        }
      : {
          ...base,
          reason: `${file} would have to change, but is outside the given paths.`,
          remedy: `Run again with ${file} among the paths.`,
        };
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
