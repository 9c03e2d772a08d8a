/** One function for all the guards of a file. */
import type { Dialect } from "../../dialects/dialect.js";
import { arrowCode, freeName, stringCode } from "../../edits/code.js";
import { insertBefore, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { ts } from "../../syntax/compiler.js";
import { lookUp } from "../../syntax/scope.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import { FOREIGN } from "../../syntax/types.js";
import type { Demand } from "../forcing/forcing.js";
import type { Job } from "../job.js";
import { alarmCode } from "./alarm.js";
import { nameCode, stoppedFor, type GuardCode } from "./guard-code.js";
import type { Site } from "./guard-site.js";
import { callStatement, fitsAt, ifStatement, indented } from "./statements.js";

const COMMENT = "/** A tool call is asked for, not forced, so a reply can lack it. */";

export interface Guard {
  job: Job;
  site: Site;
  demands: Demand[];
  code: GuardCode;
}

export function canShare({ site, code }: Guard): boolean {
  const { typed, file } = sourceOf(site.place);
  // Checked JavaScript would need the types in comments, and typed scripts share one global scope.
  const suitsFile = typed ? ts.isExternalModule(file) || file.text.includes("Deno.") : !isChecked(site.place);
  return suitsFile && !code.view.prelude && !code.needs.serverCalls;
}

/** Inside a guard's callback, `a.b.name` would lose the test that shows `a.b` to be there. */
function losesNarrowing({ site, demands, code }: Guard): boolean {
  const isNarrowed = ({ name, condition }: Demand): boolean =>
    typeof name === "object" && name.code.split(".").length > (condition ? 1 : 2);
  return sourceOf(site.place).typed && code.needs.nameCheck && demands.some(isNarrowed);
}

export class GuardFunction {
  readonly edits: Edit[];
  private readonly name: string;
  /** The first statement of the file that needs it. */
  private readonly place: ts.Node;
  private readonly dialect: Dialect;

  private constructor(private readonly guards: readonly [Guard, ...Guard[]]) {
    const [{ site, job }] = guards;
    this.dialect = job.request.dialect;
    this.place = ts.findAncestor(site.place, ({ parent }) => ts.isSourceFile(parent)) as ts.Node;
    const wanted = this.dialect.blocks.guardName;
    const plain = (code: string | undefined): string | undefined => code?.replace(/[\s,;]/g, "");
    const isThere = plain(lookUp(wanted, this.place)?.getText()) === plain(this.declaration(wanted));
    const isHidden = (name: string): boolean => guards.some((it) => lookUp(name, it.site.place) !== undefined);
    this.name = isThere ? wanted : freeName([wanted], this.place, isHidden);
    this.edits = isThere
      ? []
      : insertBefore(this.place, `${COMMENT}\n${this.declaration(this.name)}\n`, -30).map(withBareLines);
  }

  /** Undefined where a guard that is written out reads better. `guards` are of one file and one dialect. */
  static for(guards: readonly Guard[]): GuardFunction | undefined {
    const [first, ...rest] = guards.toSorted((a, b) => a.site.place.pos - b.site.place.pos);
    if (!first) return undefined;
    const spelled = guards.flatMap(({ site, demands }) =>
      demands.map(({ condition }) => `${site.place.pos} ${condition}`),
    );
    const isWanted =
      new Set(spelled).size > 1 ||
      guards.some(losesNarrowing) ||
      lookUp(first.job.request.dialect.blocks.guardName, first.site.place) !== undefined;
    return isWanted ? new GuardFunction([first, ...rest]) : undefined;
  }

  call({ site, code }: Guard, demand: Demand): string {
    const all = code.conditionsOf(demand);
    code.view.blocksHave("type");
    const tool = demand.name === undefined ? [] : [nameCode(demand.name, site.place)];
    const call = callStatement(this.name, [code.view.name, ...tool], site.place, Math.min(all.length, 1));
    return all.length > 0 ? ifStatement({ all }, call, site.place) : call;
  }

  private get demands(): Demand[] {
    return this.guards.flatMap(({ demands }) => demands);
  }

  private get mayLackName(): boolean {
    return this.demands.some(({ name }) => name === undefined);
  }

  private get hasName(): boolean {
    return this.demands.some(({ name }) => name !== undefined);
  }

  /** The SDK's own type, where every reply has it and the file imports its namespace. */
  private get sdkType(): string | undefined {
    const isPlain = ({ job: { request }, site }: Guard): boolean =>
      request.sink.transport.startsWith("messages.") && request.reply.typeAt(site.holder) === FOREIGN;
    const imported = sourceOf(this.place)
      .file.statements.filter(ts.isImportDeclaration)
      .find(({ moduleSpecifier }) => /^["'](npm:)?@anthropic-ai\/sdk(@[^/]+)?["']$/.test(moduleSpecifier.getText()));
    const namespace = imported?.importClause?.name?.text;
    return namespace && this.guards.every(isPlain) ? `${namespace}.Message` : undefined;
  }

  private declaration(name: string): string {
    const { place, dialect } = this;
    const { typed } = sourceOf(place);
    const reason = `response.${dialect.stopReason}`;
    const isCutOff = this.guards.some(({ code }) => code.needs.schemaCheck)
      ? stoppedFor(reason, ["max_tokens", "schema_enforcement_failed"], place)
      : `${reason} === ${stringCode("max_tokens", place)}`;
    const tool = { code: this.mayLackName ? `tool ?? ${stringCode("tool", place)}` : "tool" };
    const opening = ["No complete ", this.hasName ? tool : "tool", " call"];
    const alarm = alarmCode("throw new Error", opening, { dialect, reply: "response", place, depth: 2 });
    const isSure = typed ? this.sdkType !== undefined : this.guards.every(({ code }) => code.view.hasList);
    const search = `const called = response.${dialect.content.join("?.")}${isSure ? "." : "?."}some`;
    const body = [
      callStatement(search, [arrowCode("block", undefined, this.blockTest(), place)], place, 1),
      ifStatement({ any: ["!called", isCutOff] }, alarm, place, 1),
    ];
    return `${this.signature(name)} {\n${indented(body.join("\n"))}\n}`;
  }

  private blockTest(): string {
    const { blocks } = this.dialect;
    const isCall = blocks.test("block", "tool_use", this.place);
    const name = blocks.callKey ? `block.${blocks.callKey}.name` : "block.name";
    const named = this.guards.filter(({ demands }) => demands.some((it) => it.name !== undefined));
    if (!named.some(({ code }) => code.needs.nameCheck)) return isCall;
    if (this.mayLackName) return `${isCall} && (!tool || ${name} === tool)`;
    return named.every(({ code }) => code.needs.nameCheck)
      ? `${isCall} && ${name} === tool`
      : `${isCall} && (${name} ?? tool) === tool`;
  }

  private signature(name: string): string {
    const { place } = this;
    if (!sourceOf(place).typed) return `function ${name}(response${this.hasName ? ", tool" : ""})`;
    // A name that the code works out may have a type that allows for none.
    const isOptional = this.mayLackName || this.demands.some((it) => typeof it.name === "object");
    const tool = this.hasName ? [`tool${isOptional ? "?" : ""}: string`] : [];
    const parameters = [`response: ${this.sdkType ?? this.ownType()}`, ...tool];
    const line = `function ${name}(${parameters.join(", ")}): void`;
    if (line.includes("\n") ? tool.length === 0 : fitsAt(`${line} {`, place, 0)) return line;
    return `function ${name}(\n${indented(parameters.join(",\n"))}${styleAt(place).trailingCommas ? "," : ""}\n): void`;
  }

  private ownType(): string {
    const members = this.dialect.blocks.replyMembers;
    return `{\n${indented(members.map((member) => member + styleAt(this.place).semi).join("\n"))}\n}`;
  }
}

/** An empty line gets no indentation, even in a component whose script is indented. */
function withBareLines(edit: Edit): Edit {
  return edit.kind === "splice" ? { ...edit, text: edit.text.replace(/\n[ \t]+(?=\r?\n)/g, "\n") } : edit;
}
