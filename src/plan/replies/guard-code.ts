/** The text of a guard: the test for a missing call, and the facts that it reports. */
import type { Dialect } from "../../dialects/dialect.js";
import { stringCode, type Part } from "../../edits/code.js";
import type { Edit } from "../../edits/edit.js";
import type { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Demand } from "../forcing/forcing.js";
import type { Job } from "../job.js";
import { blockTest } from "./block-code.js";
import type { Site } from "./guard-site.js";
import { ReplyView } from "./reply-view.js";
import { callStatement, ifStatement } from "./statements.js";

export type Alarm = "throw new Error" | "console.warn";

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
  return `[${reasons.map((it) => stringCode(it, place)).join(", ")}].includes(String(${reason}))`;
}

/** `fact` gives the code for a member of the reply, if it can be read. */
export function alarmMessage(
  opening: readonly Part[],
  { facts, stopReason }: Dialect,
  fact: (key: string) => string | undefined,
  place: ts.Node,
): string {
  const model = facts.includes("model") && fact("model");
  const reason = fact(stopReason);
  const details = facts.includes("stop_details") && fact("stop_details");
  const detail: Part[] = details ? [", stop_details: ", { code: `JSON.stringify(${details})` }] : [];
  const source: Part[] = model ? [" from ", { code: model }] : [];
  const cause: Part[] = reason ? [` (${stopReason}: `, { code: reason }, ...detail, ")"] : [];
  return stringCode([...opening, " call", ...source, ...cause], place);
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

  /** Code that is true when the reply has the call. */
  private called(name: Part | undefined): string {
    const { dialect } = this.job.request;
    const { view, needs } = this;
    const { place } = this.site;
    const checksName = view.blocksHave("type") && name !== undefined && needs.nameCheck && view.blocksHave("name");
    const test = needs.serverCalls
      ? blockTest(dialect, "any call", view.blocks, place)
      : blockTest(dialect, "tool_use", view.blocks, place, checksName ? nameCode(name, place) : undefined);
    return `${view.name}.${dialect.content.join("?.")}${view.hasList ? "." : "?."}some(${test})`;
  }

  /** Code that is true when a call may be there but unfinished. */
  private unfinished(): string[] {
    const { dialect, reply } = this.job.request;
    const { place, cutOffHandled } = this.site;
    const reason = this.view.fact(dialect.stopReason);
    if (!reason || cutOffHandled) return [];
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
    const message = alarmMessage(
      [opening, name ?? "tool"],
      this.job.request.dialect,
      (key) => this.view.fact(key),
      place,
    );
    return callStatement(alarm, [message], place, 1);
  }

  /** What must hold for the guard to apply. */
  conditionsOf({ condition }: Demand): string[] {
    return [...(this.site.nullable ? [this.view.name] : []), ...(condition ? [condition] : [])];
  }

  guard(demand: Demand, alarm: Alarm): string {
    const { place } = this.site;
    const throws = alarm !== "console.warn";
    const any = [...(throws ? this.unfinished() : []), `!${this.called(demand.name)}`];
    const body = this.alarm(alarm, demand.name, place, throws ? "No complete " : "No ");
    return ifStatement({ all: this.conditionsOf(demand), any }, body, place);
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
