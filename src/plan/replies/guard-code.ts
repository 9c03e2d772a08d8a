/** The text of a guard: the test for a missing call, and the facts that it reports. */
import type { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";
import { stringCode, type Part } from "../../edits/code.js";
import type { Edit } from "../../edits/edit.js";
import { fits, styleAt } from "../../edits/style.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { blockTest } from "./block-code.js";
import type { Demand } from "../forcing/forcing.js";
import type { Site } from "./guard-site.js";
import { ReplyView } from "./reply-view.js";

export class GuardCode {
  readonly view: ReplyView;

  constructor(
    private readonly job: Job,
    private readonly board: Board,
    private readonly site: Site,
  ) {
    this.view = new ReplyView(job.request, board, site);
  }

  /** The edits that put `statements` at the site. */
  insert(statements: readonly string[]): Edit[] {
    return [...this.site.insert(this.view.prelude + statements.join("\n")), ...this.view.widenings];
  }

  /** One guard serves all requests through the site, so it is written for all of them. */
  private isAny(question: string, matches: (user: Job) => boolean): boolean {
    return this.board.dissenter(this.site.level.call, question, (user) => !matches(user)) !== undefined;
  }

  /** Code that is true when the reply lacks the call. */
  private missing({ name }: Pick<Demand, "name">): string {
    const { dialect } = this.job.request;
    const { view } = this;
    const { place } = this.site;
    // Users' mocks often leave the name out, so it is checked only where it can be wrong.
    const isOneOfSeveral = this.isAny(
      "several tools",
      ({ request: { forcings, tools } }) =>
        forcings.length > 0 && (tools.length > 1 || tools.some(({ certain }) => !certain)),
    );
    const checksName = view.blocksHave("type") && name !== undefined && isOneOfSeveral && view.blocksHave("name");
    const code = checksName ? (typeof name === "string" ? stringCode(name, place) : name.code) : undefined;
    const viaServer = this.isAny("server tool", ({ request }) => request.mayForceServerTool);
    const test = viaServer
      ? blockTest(dialect, "any call", view.blocks, place)
      : blockTest(dialect, "tool_use", view.blocks, place, code);
    return `!${view.name}.${dialect.content.join("?.")}${view.hasList ? "." : "?."}some(${test})`;
  }

  /** Code that is true when a call may be there but unfinished. */
  private unfinished(): string | undefined {
    const { dialect, reply } = this.job.request;
    const { place, cutOffHandled } = this.site;
    const reason = this.view.fact(dialect.stopReason);
    if (!reason || cutOffHandled) return undefined;
    const enforces = this.isAny("5.6", ({ aim }) => aim?.suits.some(({ version }) => version >= 5.6) ?? false);
    // `===` would narrow the type, and turn the author's own comparison into an error.
    const mayCompare = !sourceOf(place).typed || (!reply.comparesStopReason && this.view.allowsReason("max_tokens"));
    if (mayCompare && !enforces) return `${reason} === ${stringCode("max_tokens", place)}`;
    const reasons = ["max_tokens", enforces ? "schema_enforcement_failed" : "refusal"].map((it) =>
      stringCode(it, place),
    );
    return `[${reasons.join(", ")}].includes(String(${reason}))`;
  }

  message({ name }: Pick<Demand, "name">, place: ts.Node, complete: boolean): string {
    const { tagged, stopReason } = this.job.request.dialect;
    const { view } = this;
    const [model, reason, details] = [
      tagged && view.fact("model"),
      view.fact(stopReason),
      tagged && view.fact("stop_details"),
    ];
    const facts: Part[] = [
      ...(reason ? [`${stopReason}: `, { code: reason }] : []),
      ...(reason && details ? [", stop_details: ", { code: `JSON.stringify(${details})` }] : []),
    ];
    const parts: Part[] = [
      `No ${complete ? "complete " : ""}`,
      name ?? "tool",
      " call",
      ...(model ? [" from ", { code: model }] : []),
    ];
    return stringCode([...parts, ...(facts.length > 0 ? [" (", ...facts, ")"] : [])], place);
  }

  /** `callee(message)` as a statement one level in from `place`. */
  statement(callee: string, message: string, place: ts.Node): string {
    const { semi, trailingCommas } = styleAt(place);
    const line = `${callee}(${message})${semi}`;
    return fits(`\t${line}`, place) ? line : `${callee}(\n\t${message}${trailingCommas ? "," : ""}\n)${semi}`;
  }

  guard(demand: Demand, callee: "throw new Error" | "console.warn"): string {
    const throws = callee !== "console.warn";
    const tests = [throws && this.unfinished(), this.missing(demand)].filter((test) => typeof test === "string");
    return this.ifAny(demand.condition, tests, callee, this.message(demand, this.site.place, throws));
  }

  /** Throws if there is a call, but not of the tool. */
  wrongTool(demand: Demand): string | undefined {
    const [noCall, notThisOne] = [this.missing({ name: undefined }), this.missing(demand)];
    const condition = [demand.condition, noCall.slice(1)].filter(Boolean).join(" && ");
    return noCall === notThisOne
      ? undefined
      : this.ifAny(condition, [notThisOne], "throw new Error", this.message(demand, this.site.place, false));
  }

  private ifAny(condition: string | undefined, tests: readonly string[], callee: string, message: string): string {
    const { place, nullable } = this.site;
    const prefix = [nullable && this.view.name, condition].flatMap((it) => (it ? `${it} &&` : []));
    const group = (gap: string): string =>
      prefix.length > 0 && tests.length > 1 ? `(${tests.join(` ||${gap}`)})` : tests.join(` ||${gap}`);
    const oneLine = `if (${[...prefix, group(" ")].join(" ")}) {`;
    const head = fits(oneLine, place)
      ? oneLine
      : `if (\n\t${[...prefix, group(prefix.length > 0 ? "\n\t\t" : "\n\t")].join("\n\t")}\n) {`;
    return `${head}\n\t${this.statement(callee, message, place).replaceAll("\n", "\n\t")}\n}`;
  }
}
