/** SARIF 2.1.0, for code scanning. It lists what still stands in the files, each root cause once. */

import { createHash } from "node:crypto";
import { remember } from "../model/remember.js";
import { RULE_NAMES, type Finding, type Location, type Result, type RuleName, type Status } from "../model/result.js";
import type { RuleDocs } from "../model/rule-docs.js";
import { isEnvLike } from "../model/secrets.js";
import { repositoryPath, type ReportContext } from "./context.js";
import { digestOf, outstanding } from "./digest.js";
import { printable } from "./escape.js";
import { renderRulePage, ruleMarkdown } from "./explain.js";
import { lineHasher } from "./line-hash.js";
import { firstSteps, fullMessage, publishedFacts } from "./wording.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LEVELS: Record<Status, string> = { review: "error", fixed: "warning", hint: "note" };
/** GitHub shows no more locations than this for one result. */
const MOST_RELATED = 100;

/** In a message, braces mark placeholders unless doubled, and `[text](target)` is a link even in plain text. */
function message(text: string): { text: string } {
  return { text: printable(text).replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}

function descriptor(rule: RuleName, docs: RuleDocs): object {
  const { summary, why } = docs;
  return {
    id: rule,
    name: rule.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: renderRulePage(rule, docs), markdown: ruleMarkdown(docs) },
  };
}

function artifact(file: string, context: ReportContext): object {
  const uri = repositoryPath(file, context).split("/").map(encodeURIComponent).join("/");
  return { uri, uriBaseId: "%SRCROOT%" };
}

function physical({ file, line, column }: Location, context: ReportContext): object {
  const region = { startLine: line, startColumn: column };
  return { physicalLocation: { artifactLocation: artifact(file, context), region } };
}

/** From the rule, the file and the line's text, so that moving or indenting code does not open a new alert. */
function fingerprints(findings: readonly Finding[], context: ReportContext): Map<Finding, string> {
  const seen = new Map<string, number>();
  const inOrder = findings.toSorted((a, b) => a.line - b.line || a.column - b.column);
  return new Map(
    inOrder.map((finding) => {
      const { rule, file, line, excerpt } = finding;
      const source = excerpt?.lines[line - excerpt.firstLine] ?? finding.message;
      const identity = JSON.stringify([rule, repositoryPath(file, context), source.replace(/\s/g, "")]);
      const occurrence = (seen.get(identity) ?? 0) + 1;
      seen.set(identity, occurrence);
      return [finding, `${createHash("sha256").update(identity).digest("hex").slice(0, 32)}:${occurrence}`];
    }),
  );
}

/** The one fingerprint that GitHub reads. A hash of a short line would give its secret away, so env files get none. */
function gitHubFingerprints({ read }: ReportContext): (place: Location) => string | undefined {
  const hashers = new Map<string, ReturnType<typeof lineHasher> | undefined>();
  const hasherOf = (file: string): ReturnType<typeof lineHasher> | undefined => {
    const text = isEnvLike(file) ? undefined : read(file);
    return text === undefined ? undefined : lineHasher(text);
  };
  return ({ file, line }) => remember(hashers, file, () => hasherOf(file))?.(line);
}

function notifications(result: Result, context: ReportContext): object[] {
  return [
    ...firstSteps(result, context).map((step) => ({ level: "warning", message: message(step) })),
    ...result.skipped.map(({ file, reason }) => ({
      level: "warning",
      message: message(`Skipped: ${reason}`),
      locations: [{ physicalLocation: { artifactLocation: artifact(file, context) } }],
    })),
    ...publishedFacts(result).map((fact) => ({ level: "note", message: message(fact) })),
  ];
}

export function renderSarif(result: Result, context: ReportContext): string {
  const tasks = outstanding(digestOf(result), context);
  const prints = fingerprints(
    tasks.map((task) => task.finding),
    context,
  );
  const lineHash = gitHubFingerprints(context);
  const results = tasks.map(({ finding, followers }) => ({
    ruleId: finding.rule,
    ruleIndex: RULE_NAMES.indexOf(finding.rule),
    level: LEVELS[finding.status],
    message: message(fullMessage(finding)),
    locations: [physical(finding, context)],
    relatedLocations: followers.slice(0, MOST_RELATED).map((follower, index) => ({
      id: index + 1,
      ...physical(follower, context),
      message: message(follower.message),
    })),
    partialFingerprints: {
      primaryLocationLineHash: lineHash(finding) ?? prints.get(finding),
      "toolMigrate/v1": prints.get(finding),
    },
    properties: { status: finding.status },
  }));
  const rules = [...context.rules].map(([rule, docs]) => descriptor(rule, docs));
  const run = {
    tool: { driver: { name: "tool-migrate", semanticVersion: context.version, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications(result, context) }],
    columnKind: "utf16CodeUnits",
    results,
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
