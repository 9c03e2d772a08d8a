/** A test that expects a request's settings expects them as they are after the run. */
import { keyCode, objectCode, stringCode, escaped } from "../../../edits/code.js";
import {
  addItem,
  append,
  prepend,
  removeItem,
  replace,
  replaceString,
  splice,
  type Edit,
} from "../../../edits/edit.js";
import { styleAt } from "../../../edits/style.js";
import type { RuleName } from "../../../model/result.js";
import { ts } from "../../../syntax/compiler.js";
import { asMethodCall, keyOf, propertyOf, stringOf } from "../../../syntax/nodes.js";
import { declarationOf } from "../../../syntax/scope.js";
import type { Job } from "../../job.js";
import type { Book } from "../book.js";
import { sentKeyOf } from "../rejected.js";
import { assertionsIn, expectationsOf, keysTo, testAround, type Expectation } from "./assertions.js";
import { agreed, type TestFile } from "./subjects.js";

/** How one kind of expectation follows the request. */
interface Repairer {
  rule: RuleName;
  /** The key, for a message. */
  what: string;
  /** The requests that the expectation can be about. */
  among?: (job: Job) => boolean;
  /** What the request now has for it. Undefined if that is unchanged. */
  change: (job: Job) => unknown;
  /** Undefined where a person must do it. */
  edits: (change: never) => Edit[] | undefined;
}

export const MAX_TOKENS = /^max_?(?:output_?)?tokens$/i;
export const ADDED_KEYS = ["thinking", "output_config"];

export function repairSettings(book: Book, file: TestFile): void {
  for (const assertion of assertionsIn(file.source)) {
    if (!assertion.matcher.includes("Called") && isImportedValue(assertion.subject)) continue;
    for (const expectation of expectationsOf(assertion)) {
      const { value } = expectation;
      if (book.survey.isEdited(file.source.path, value.getStart())) continue;
      for (const repairer of repairersFor(expectation, file)) repair(book, file, expectation, repairer);
    }
  }
}

/** The program's own constant, as opposed to what a mock was given. */
function isImportedValue(subject: ts.Expression): boolean {
  const { root, keys } = keysTo(subject);
  const declaration = ts.isIdentifier(root) ? declarationOf(root) : undefined;
  return ts.findAncestor(declaration, ts.isImportDeclaration) !== undefined && !keys.includes("mock");
}

function repair(book: Book, file: TestFile, { assertion, value }: Expectation, repairer: Repairer): void {
  const { rule, what, among = () => true } = repairer;
  const jobs = file.narrow(testAround(assertion.call), file.jobs.filter(among));
  const changeOf = (job: Job): unknown => (file.sees(job, rule) ? repairer.change(job) : undefined);
  if (jobs.every((job) => changeOf(job) === undefined)) return;
  const change = agreed(jobs, changeOf);
  const edits = change === undefined ? undefined : repairer.edits(change as never);
  if (edits?.length === 0) return;
  if (edits && book.fix(value, `This test now expects the request's new ${what}.`, { edits })) return;
  book.note("review", value, `This test expects the ${what} that a request had before it moved. Expect the new one.`);
}

function repairersFor(expectation: Expectation, file: TestFile): Repairer[] {
  const { path, value, isExact } = expectation;
  const key = path.at(-1) ?? "";
  if (sentKeyOf(key) === "tool_choice") return isForced(value) ? [choice(() => autoChoice(value))] : [];
  if (sentKeyOf(path.at(-2) ?? "") === "tool_choice" && !isInWholeChoice(expectation)) return partOfChoice(expectation);
  if (/^(?:temperature|top_?[pk])$/i.test(key)) return [sampling(expectation, key)];
  if (MAX_TOKENS.test(key) && ts.isNumericLiteral(value)) return [limit(value)];
  if (key === "system" && isExact && isWholeValue(expectation)) return [instruction(expectation)];
  if (ADDED_KEYS.includes(key) && isWholeValue(expectation)) return [replaced(key, value)];
  if (!isExact || !ts.isObjectLiteralExpression(value)) return [];
  if (propertyOf(value, "input_schema")) return [strictTool(value)];
  return propertyOf(value, "max_tokens") ? additions(expectation, value, file) : [];
}

function isWholeValue({ assertion, property, value }: Expectation): boolean {
  const isEquality = property !== undefined || /^(?:toBe|is|\w*[eE]quals?|eql)$/.test(assertion.matcher);
  return isEquality && !value.getText().startsWith("expect.");
}

function isForced(value: ts.Expression): boolean {
  return /["'](?:any|tool|required)["']|\b(?:tool|any):/.test(value.getText()) || keyIn(value, "name");
}

function keyIn(value: ts.Expression, key: string): boolean {
  return ts.isObjectLiteralExpression(value) && propertyOf(value, key) !== undefined;
}

function isInWholeChoice({ property }: Expectation): boolean {
  return property !== undefined;
}

function choice(edits: () => Edit[]): Repairer {
  return {
    rule: "forced-tool-choice",
    what: "tool choice",
    change: ({ settings }) => settings.get("tool_choice") ?? settings.get("toolChoice") ?? settings.get("toolConfig"),
    edits,
  };
}

function autoChoice(value: ts.Expression): Edit[] {
  const auto = stringCode("auto", value);
  if (!ts.isObjectLiteralExpression(value)) return [replace(value, auto)];
  if (keyIn(value, "toolName")) return [replace(value, auto)];
  const isTagged = !keyIn(value, "tool") && !keyIn(value, "any");
  const kept = propertyOf(value, "disable_parallel_tool_use")?.getText();
  const { pad } = styleAt(value);
  const members = [isTagged ? `${keyCode("type", value)}: ${auto}` : "auto: {}", ...(kept ? [kept] : [])];
  return [replace(value, `{${pad}${members.join(", ")}${pad}}`)];
}

function partOfChoice(expectation: Expectation): Repairer[] {
  const { path, value } = expectation;
  if (path.at(-1) === "name") return [choice(() => absent(expectation))];
  return /^(?:any|tool)$/.test(stringOf(value) ?? "") ? [choice(() => [replaceString(value, "auto")])] : [];
}

function absent({ assertion: { call, isJest, matcher, expected }, property }: Expectation): Edit[] {
  if (property) return [removeItem(property)];
  const name = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call.expression;
  const [first] = expected;
  if (!first) return [];
  if (matcher === "toHaveProperty")
    return [splice(call, name.getStart(), call.end, `not.${matcher}(${first.getText()})`)];
  return [isJest ? splice(call, name.getStart(), call.end, "toBeUndefined()") : replace(first, "undefined")];
}

function sampling(expectation: Expectation, key: string): Repairer {
  const isRemoved = ({ settings }: Job): boolean =>
    [...settings].some(
      ([path, value]) => value === undefined && sentKeyOf(path.split(".").at(-1) ?? "") === sentKeyOf(key),
    );
  return {
    rule: "sampling",
    what: `settings, without \`${key}\``,
    change: (job) => isRemoved(job) || undefined,
    edits: () => (expectation.value.getText() === "undefined" ? [] : absent(expectation)),
  };
}

export function hadLimit({ request }: Job, tokens: number): boolean {
  return request.field("maxTokens").some((value) => value.kind === "literal" && value.value === tokens);
}

export function newLimit({ settings }: Job): unknown {
  return [...settings].find(([key]) => MAX_TOKENS.test(key))?.[1];
}

function limit(value: ts.NumericLiteral): Repairer {
  return {
    rule: "thinking",
    what: "token limit",
    among: (job) => hadLimit(job, Number(value.text)),
    change: newLimit,
    edits: (tokens: number) => [replace(value, String(tokens))],
  };
}

function instruction({ value, assertion, property }: Expectation): Repairer {
  const edits = (sentence: string): Edit[] | undefined => {
    if (ts.isStringLiteralLike(value))
      return [splice(value, value.end - 1, value.end - 1, escaped(sentence, value.getText().charAt(0)))];
    if (!assertion.isJest || ts.isArrayLiteralExpression(value)) return undefined;
    // The program's own constant may have gained the sentence, or not.
    const method = property ? undefined : asMethodCall(assertion.call);
    if (method)
      return [
        splice(
          assertion.call,
          assertion.call.expression.end - method.name.length,
          assertion.call.expression.end,
          "toContain",
        ),
      ];
    const key = property && ts.isShorthandPropertyAssignment(property) ? "system: " : "";
    return [prepend(value, `${key}expect.stringContaining(`), append(value, ")")];
  };
  return { rule: "forced-tool-choice", what: "system prompt", change: (job) => job.instruction, edits };
}

function replaced(key: string, value: ts.Expression): Repairer {
  return {
    rule: "thinking",
    what: `\`${key}\``,
    change: ({ settings }) => (settings.has(key) ? { now: settings.get(key) } : undefined),
    edits: ({ now }: { now: unknown }) => {
      const { parent } = value;
      return [
        now === undefined && ts.isPropertyAssignment(parent)
          ? removeItem(parent)
          : replace(value, jsonCode(now, value)),
      ];
    },
  };
}

/** The keys that an exactly expected body has gained. */
function additions({ assertion }: Expectation, body: ts.ObjectLiteralExpression, file: TestFile): Repairer[] {
  const add = (key: string, code: string): Edit[] => [
    addItem(body, `${keyCode(key, body)}: ${code}`, propertyOf(body, "max_tokens")),
  ];
  const isWhole = propertyOf(body, "model") !== undefined;
  const settings = ADDED_KEYS.filter((key) => !propertyOf(body, key)).map((key): Repairer => ({
    rule: "thinking",
    what: `\`${key}\``,
    change: (job) =>
      (isWhole && !file.mocksWrapperOf(job)) || file.visibleCode(job).includes(key) ? job.settings.get(key) : undefined,
    edits: (value: unknown) => add(key, jsonCode(value, body)),
  }));
  const system: Repairer = {
    rule: "forced-tool-choice",
    what: "system prompt",
    change: (job) => job.instruction,
    edits: (sentence: string) =>
      add("system", assertion.isJest ? "expect.any(String)" : stringCode(sentence.trim(), body)),
  };
  return propertyOf(body, "system") ? settings : [...settings, system];
}

function strictTool(tool: ts.ObjectLiteralExpression): Repairer {
  const nameIn = (node: ts.Node): string | undefined =>
    ts.isObjectLiteralExpression(node)
      ? propertyOf(node, "name")
          ?.getText()
          .match(/["'`]([\w-]+)["'`]$/)?.[1]
      : undefined;
  const closings = (node: ts.Node): Edit[] => {
    const isOpen =
      ts.isObjectLiteralExpression(node) &&
      keyOf(node.parent) !== "properties" &&
      keyIn(node, "properties") &&
      !keyIn(node, "additionalProperties");
    const edits = isOpen ? [addItem(node, "additionalProperties: false", node.properties.at(-1))] : [];
    ts.forEachChild(node, (child) => void edits.push(...closings(child)));
    return edits;
  };
  return {
    rule: "strict-tool",
    what: "strict tool",
    change: (job) => [...job.strictTools.keys()].some((it) => nameIn(it) === nameIn(tool)) || undefined,
    edits: () => [
      ...(keyIn(tool, "strict") ? [] : [addItem(tool, "strict: true", propertyOf(tool, "name"))]),
      ...closings(tool),
    ],
  };
}

function jsonCode(value: unknown, at: ts.Node): string {
  if (typeof value === "string") return stringCode(value, at);
  if (typeof value !== "object" || value === null) return String(value);
  return objectCode(Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, jsonCode(inner, at)])), at);
}
