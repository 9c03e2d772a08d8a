/** The text of a guard: the test for a missing call, and the facts that it reports. */
import { globalCode, newVariable, stringCode, type Part } from "../../edits/code.js";
import { unitOf, type Edit } from "../../edits/edit.js";
import type { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Demand } from "../forcing/forcing.js";
import type { Job } from "../job.js";
import { alarmCode, type Alarm } from "./alarm.js";
import { blockTest } from "./block-code.js";
import type { Site } from "./guard-site.js";
import { ReplyView } from "./reply-view.js";
import { callStatement, ifStatement } from "./statements.js";

/** One guard serves all requests through a call, so it is written for all of them. */
export class Needs {
  constructor(
    private readonly board: Board,
    private readonly shared: ts.Node,
  ) {}

  private isAny(question: string, matches: (user: Job) => boolean): boolean {
    return this.board.dissenter(this.shared, question, (user) => !matches(user)) !== undefined;
  }

  /** Users' mocks often leave the tool's name out, so it is checked only where it can be wrong. */
  get nameCheck(): boolean {
    return this.isAny(
      "several tools",
      ({ request: { forcings, tools } }) =>
        forcings.length > 0 && (tools.length > 1 || tools.some(({ certain }) => !certain)),
    );
  }

  get serverCalls(): boolean {
    return this.isAny("server tool", ({ request }) => request.mayForceServerTool);
  }

  /** From 5.6 on, a call that breaks its strict schema has a reason to stop of its own. */
  get schemaCheck(): boolean {
    return this.isAny("5.6", ({ aim }) => aim?.suits.some(({ version }) => version >= 5.6) ?? false);
  }
}

export function nameCode(name: Part, place: ts.Node): string {
  return typeof name === "string" ? stringCode(name, place) : name.code;
}

/** Code that is true for a reply that stopped for one of the reasons, and narrows no type. */
export function stoppedFor(reason: string, reasons: readonly string[], place: ts.Node): string {
  return `[${reasons.map((it) => stringCode(it, place)).join(", ")}].includes(${globalCode("String", place)}(${reason}))`;
}

function shortest(preferred: string, other: string): string {
  return other.split("\n").length < preferred.split("\n").length ? other : preferred;
}

export class GuardCode {
  readonly view: ReplyView;
  readonly needs: Needs;

  constructor(
    private readonly job: Job,
    board: Board,
    private readonly site: Site,
  ) {
    this.view = new ReplyView(job.request, board, site);
    this.needs = new Needs(board, site.level.call);
  }

  /** The edits that put `statements` at the site. */
  insert(statements: readonly string[]): Edit[] {
    return [...this.site.insert(this.view.prelude + statements.join("\n")), ...this.view.widenings];
  }

  /** The method and the callback of a search that is true when the reply has the call. */
  private search(name: Part | undefined, parameter?: string): [method: string, test: string] {
    const { dialect } = this.job.request;
    const { view, needs } = this;
    const { place } = this.site;
    const checksName = view.blocksHave("type") && name !== undefined && needs.nameCheck && view.blocksHave("name");
    const tool = checksName && !needs.serverCalls ? nameCode(name, place) : undefined;
    const wanted = needs.serverCalls ? "any call" : "tool_use";
    const test = blockTest(dialect, wanted, view.blocks, place, { tool, parameter });
    return [`${view.name}.${dialect.content.join("?.")}${view.hasList ? "." : "?."}some`, test];
  }

  private called(name: Part | undefined): string {
    const [method, test] = this.search(name);
    return `${method}(${test})`;
  }

  /** The search as a constant, with a short name for the block if that keeps it on one line. */
  private declaration(variable: string, name: Part | undefined): string {
    const spell = (parameter?: string): string => {
      const [method, test] = this.search(name, parameter);
      return callStatement(`const ${variable} = ${method}`, [test], this.site.place, 0);
    };
    return shortest(spell(), spell("b"));
  }

  /** Code that is true when a call may be there but unfinished. */
  private unfinished(): string[] {
    const { reply } = this.job.request;
    const { place, cutOffHandled } = this.site;
    const reason = cutOffHandled ? undefined : this.view.stopReason();
    if (!reason) return [];
    if (this.needs.schemaCheck) return [stoppedFor(reason, ["max_tokens", "schema_enforcement_failed"], place)];
    // `===` would narrow the type, and turn the author's own comparison into an error.
    const mayCompare = !sourceOf(place).typed || (!reply.comparesStopReason && this.view.allowsReason("max_tokens"));
    return [
      mayCompare
        ? `${reason} === ${stringCode("max_tokens", place)}`
        : stoppedFor(reason, ["max_tokens", "refusal"], place),
    ];
  }

  alarm(alarm: Alarm, name: Part | undefined, place: ts.Node, opening = "No "): string {
    const { dialect } = this.job.request;
    return alarmCode(alarm, [opening, name ?? "tool", " call"], { dialect, reply: this.view.name, place, depth: 1 });
  }

  /** What must hold for the guard to apply. */
  conditionsOf({ condition }: Demand): string[] {
    return [...(this.site.nullable ? [this.view.name] : []), ...(condition ? [condition] : [])];
  }

  guards(demands: readonly Demand[], alarm: Alarm): string[] {
    return demands.map((demand) => this.guard(demand, alarm, demands.length === 1));
  }

  private guard(demand: Demand, alarm: Alarm, isAlone: boolean): string {
    const { place, level } = this.site;
    const throws = alarm !== "console.warn";
    const all = this.conditionsOf(demand);
    const unfinished = throws ? this.unfinished() : [];
    const body = this.alarm(alarm, demand.name, place, throws ? "No complete " : "No ");
    const whole = ifStatement({ all, any: [...unfinished, `!${this.called(demand.name)}`] }, body, place);
    // A constant would be worked out before the tests that make it safe to.
    if (all.length > 0 || !isAlone || !whole.startsWith("if (\n")) return whole;
    const called = newVariable(["called", "hasCall"], unitOf(place), level.call);
    const check = ifStatement({ any: [`!${called}`, ...unfinished] }, body, place);
    return `${this.declaration(called, demand.name)}\n${check}`;
  }

  /** Throws if there is a call, but not of the tool. */
  wrongTool(demand: Demand): string | undefined {
    const { place } = this.site;
    const [anyCall, thisCall] = [this.called(undefined), this.called(demand.name)];
    if (anyCall === thisCall) return undefined;
    const all = [...this.conditionsOf(demand), anyCall, `!${thisCall}`];
    return ifStatement({ all }, this.alarm("throw new Error", demand.name, place), place);
  }
}
