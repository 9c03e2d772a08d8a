/** The sentences that several formats share. Plain text; backticks mark code. */

import { grouped } from "../model/numbers.js";
import { firstFew } from "../model/first-few.js";
import type { Effect, Figure, Finding, Location, NextStep, PriceChange, Result, Status } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { byRule, groupBy, STATES, type Digest, type Move } from "./digest.js";
import { reviewCount } from "./topics.js";

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function place({ file, line }: Location): string {
  return `${file}:${line}`;
}

export function places(locations: readonly Location[], most: number, format = (text: string): string => text): string {
  return firstFew([...new Set(locations.map(place))].map(format), most);
}

export function sentence(text: string): string {
  // An id or a name at the start, such as claude-opus-5-5, keeps its case.
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()) + (/[.!?]$/.test(text) ? "" : ".");
}

export const RUN_TIME_MODEL = "chosen at run time";

/** Until the files are written, nothing is fixed yet. */
export function statusLabel(status: Status, { mode }: ReportContext): string {
  return status === "fixed" && mode !== "write" ? "fixable" : status;
}

/** A finding's whole story in one string, for formats that have no room to lay a hold out. */
export function fullMessage({ message, holds }: Finding, held = holds?.requests ?? 0): string {
  if (!holds) return message;
  const remedy = message.includes(holds.remedy) ? "" : ` ${sentence(holds.remedy)}`;
  return `${message}${remedy} This holds ${plural(held, "request")}.`;
}

export function stateCounts(states: Move["states"]): string {
  return STATES.filter((state) => states[state])
    .map((state) => `${states[state]} ${state}`)
    .join(", ");
}

export function ruleCounts(findings: readonly Finding[]): string {
  return byRule(findings)
    .map(([rule, group]) => `${group.length} ${rule}`)
    .join(", ");
}

function outcome({ requests, changes, filesScanned }: Result, { states }: Digest, context: ReportContext): string {
  const written = context.mode === "write";
  const total = plural(requests.length, "Claude request");
  const [migrate, prepare] = written ? ["migrated", "prepared"] : ["would migrate", "would prepare"];
  const share = (count: number): string => (count === requests.length ? total : `${count} of ${total}`);
  if (states.migrated) {
    const more = states.prepared ? ` and ${written ? "prepared" : "prepare"} ${states.prepared} more` : "";
    return `${migrate} ${share(states.migrated)}${more}`;
  }
  if (states.prepared && changes.length) return `${prepare} ${share(states.prepared)}`;
  if (states.held) return `${migrate} 0 of ${total}`;
  if (changes.length) return `${written ? "changed" : "would change"} ${plural(changes.length, "file")}`;
  if (requests.length) return `nothing to change in ${total}`;
  return `no Claude requests found in ${plural(filesScanned, "file")}`;
}

export function verdict(result: Result, digest: Digest, context: ReportContext): string {
  const tasks = reviewCount(digest);
  const held = digest.states.held ? `; ${plural(digest.states.held, "is", "are")} held` : "";
  const quiet = result.changes.length ? " Nothing needs review." : "";
  const work = tasks ? ` ${plural(tasks, "item needs", "items need")} review.` : quiet;
  return sentence(outcome(result, digest, context) + held) + work;
}

export function provenance({ filesScanned }: Result, { version, mode }: ReportContext): string {
  return `tool-migrate ${version} read ${plural(filesScanned, "file")}${mode === "write" ? "" : " and wrote none"}.`;
}

export function effectText({ message, requests }: Effect): string {
  return `${message} (${plural(requests, "request")})`;
}

export function changeSize({ changes }: Result, { added, removed }: Digest): string {
  return `${plural(changes.length, "file")}, +${added} −${removed}`;
}

/** Every format says this first. It names the Claude API, as Bedrock and Vertex set their own dates. */
export function retiredWarning({ requests }: Result, { mode }: ReportContext): string | undefined {
  const retired = requests.filter((request) => request.retired && request.state !== "ignored");
  if (retired.length === 0) return undefined;
  const moved = retired.filter((request) => request.to !== request.from).length;
  const them = retired.length === 1 ? "it" : "them";
  const fact = `Found ${plural(retired.length, "request")} on a retired model, which the Claude API rejects.`;
  if (!moved) return `${fact} This run does not move ${them}.`;
  const share = moved === retired.length ? them : `only ${moved} of them`;
  return `${fact} This run ${mode === "write" ? "moved" : "would move"} ${share}.`;
}

/** Steps with a command, such as an install, come before the others. */
export function orderedSteps({ nextSteps }: Result): NextStep[] {
  return nextSteps.toSorted((a, b) => Number(b.command !== undefined) - Number(a.command !== undefined));
}

/** The step, up to where its command follows. */
export function stepLead({ message, command, directory = "." }: NextStep, { mode }: ReportContext): string {
  if (command === undefined) return sentence(message);
  const run = mode === "write" ? "Run" : "Once the edits are written, run";
  return `${sentence(message)} ${run}${directory === "." ? "" : ` in \`${directory}\``}:`;
}

/** What must be done before the migrated code runs. */
export function firstSteps(result: Result, context: ReportContext): string[] {
  return orderedSteps(result).map((step) => stepLead(step, context) + (step.command ? ` \`${step.command}\`` : ""));
}

function dollars(amount: number): string {
  return `$${Number.isInteger(amount) ? amount : amount.toFixed(2)}`;
}

/** Models with the same prices before and after share a line. */
export function priceTexts({ prices }: Result): string[] {
  const keyOf = ({ to, before, after, asOf }: PriceChange): string => JSON.stringify([to, before, after, asOf]);
  return [...groupBy(prices, keyOf).values()].map((group) => {
    const { to, before, after, asOf } = group[0];
    const change = (side: "input" | "output"): string => `${side} ${dollars(before[side])} → ${dollars(after[side])}`;
    const models = group.map(({ from }) => from).join(", ");
    return `${models} → ${to}: ${change("input")}, ${change("output")} per million tokens, as of ${asOf}`;
  });
}

/** One line for each model's figures in one file. */
export function figureTexts({ figures }: Result): string[] {
  const keyOf = ({ file, model, asOf, source }: Figure): string => JSON.stringify([file, model, asOf, source]);
  return [...groupBy(figures, keyOf).values()].map((group) => {
    const [first] = group;
    const values = group.map(({ name, value }) => `${name} ${value}`).join(", ");
    return `${place(first)} ${first.model}: ${values} (${first.source}, as of ${first.asOf})`;
  });
}

export function publishedFacts(result: Result): string[] {
  return [...priceTexts(result), ...figureTexts(result)];
}

export function structuredOutputOffer({ requests }: Result, { options }: ReportContext): string | undefined {
  const count = requests.filter((request) => request.suitsStructuredOutput).length;
  if (count === 0 || options.structuredOutput) return undefined;
  return `\`--structured-output\` would suit ${plural(count, "request")}: it leaves no call to skip.`;
}

export function nextSteps(result: Result, digest: Digest, context: ReportContext): string[] {
  const steps: string[] = [];
  const changed = result.changes.length > 0;
  if (changed && context.mode !== "write") steps.push(`Run again without \`--${context.mode}\` to write the edits.`);
  if (changed && context.mode === "write") {
    steps.push(`Read the changes${context.root ? " with `git diff`" : ""}, then run your type check and tests.`);
  }
  const shortcut = context.options.unsafe ? "" : ", or edit regardless with `--unsafe`";
  if (digest.causes.length) steps.push(`Clear each hold and run again${shortcut}.`);
  if (digest.reviews.length) steps.push("Fix each review item, or mark it `// tool-migrate-ignore: reason`.");
  if (changed && context.options.keepModel) steps.push("Ship this, count outcomes, then run without `--keep-model`.");
  const offer = structuredOutputOffer(result, context);
  return offer ? [...steps, offer] : steps;
}
