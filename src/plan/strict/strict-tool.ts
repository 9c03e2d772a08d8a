import type { Model } from "../../claude/models.js";
import { sdkHas } from "../../claude/sdk.js";
import { judgeStrict, MAX_TOOLS_ALL_STRICT, STRICT_LIMITS, type StrictVerdict } from "../../claude/strict.js";
import { removeItem } from "../../edits/edit.js";
import { toJson } from "../../flow/json.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { commonHoles, isNullish, scalarOf, stringIn, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { hasOurSentence } from "../../requests/prompts.js";
import { ts } from "../../syntax/compiler.js";
import { propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { outsideUseOf } from "../place/outside-uses.js";
import { isTypedByPackage } from "../place/value-code.js";
import { closeSchema } from "./strict-edits.js";

export const RULE = "strict-tool";
const TOO_MANY = `with more than ${MAX_TOOLS_ALL_STRICT} tools, or a list that is built at run time, strict schemas can be too complex to compile`;

export interface Tool {
  value: Value;
  name: string | undefined;
  /** What the author wrote. */
  strict: unknown;
  verdict: StrictVerdict;
  /** The literals of the schema's objects. */
  origins: Map<object, Value>;
}

const toolsByFrame = new WeakMap<Frame, Map<ts.Node, Map<boolean, Tool | undefined>>>();

/** Undefined for a server tool, or one that cannot be seen. */
function toolOf(value: Value, skipsEarlyOptionals: boolean): Tool | undefined {
  const byNode = remember(toolsByFrame, value.frame, () => new Map<ts.Node, Map<boolean, Tool | undefined>>());
  return remember(
    remember(byNode, value.node, () => new Map<boolean, Tool | undefined>()),
    skipsEarlyOptionals,
    () => {
      const own = [{ ...value, when: [] }];
      const schema = membersOf(own, "input_schema");
      if (!ts.isObjectLiteralExpression(value.node) || schema.every(isNullish)) return undefined;
      const origins = new Map<object, Value>();
      const verdict = judgeStrict(toJson(schema, origins), skipsEarlyOptionals);
      if (!membersOf(own, "allowed_callers").every(isNullish)) verdict.obstacle ??= "programmatic tool calling";
      const strict = membersOf(own, "strict");
      return {
        value,
        name: stringIn(membersOf(own, "name")),
        strict: strict.every(isNullish) ? undefined : (scalarOf(strict) ?? "unknown"),
        verdict,
        origins,
      };
    },
  );
}

function typesLackStrict({ request }: Job, node: ts.Node): boolean {
  const { sdk } = request.sink;
  return sdk !== undefined && !sdkHas(sdk.version, "strict") && isTypedByPackage(request, node);
}

function modelsOf({ aim, request }: Job): Model[] {
  return aim?.suits ?? (request.model ? [request.model] : []);
}

/** For each tool literal of a request: undefined if it may be strict there, else why not. */
function objectionsOf(job: Job, board: Board): Map<ts.Node, string | undefined> {
  const byJob = board.once(job.request.sink.call, "strict", () => new Map<Job, Map<ts.Node, string | undefined>>());
  return remember(byJob, job, () => findObjections(job));
}

/** A test of whether one more strict tool stays within the limits of a request. Each tool that does is counted. */
function strictAllowance(): (tool: Tool) => boolean {
  const total = { tools: 0, optional: 0, unions: 0 };
  return ({ verdict }: Tool): boolean => {
    const next = {
      tools: total.tools + 1,
      optional: total.optional + verdict.optional,
      unions: total.unions + verdict.unions,
    };
    const within =
      next.tools <= STRICT_LIMITS.tools &&
      next.optional <= STRICT_LIMITS.optional &&
      next.unions <= STRICT_LIMITS.unions;
    if (within) Object.assign(total, next);
    return within;
  };
}

function findObjections(job: Job): Map<ts.Node, string | undefined> {
  const { request } = job;
  const models = modelsOf(job);
  const values = request.tools.flatMap((element) => element.values).filter((value) => !isNullish(value));
  const tools = toolsOf(job);
  const forced = request.forcings.map(({ name }) => name && stringIn(name));
  const isUnbounded =
    values.length > MAX_TOOLS_ALL_STRICT ||
    request.tools.some(({ unordered, values: [first] }) => unordered || first?.kind === "unknown");
  const fits = strictAllowance();
  tools.filter(({ strict }) => strict).forEach(fits);
  const objectionTo = (tool: Tool): string | undefined => {
    if (request.platform === "bedrock") return "Bedrock's support for it is not certain";
    if (job.status === "ignored" || !models.length || !models.every((model) => model.strict))
      return "a model that uses this tool does not support it";
    if (isUnbounded && !(tool.name !== undefined && forced.includes(tool.name))) return TOO_MANY;
    if (tool.verdict.obstacle) return `the schema has ${tool.verdict.obstacle}`;
    return fits(tool)
      ? undefined
      : "the request would pass the limits on optional and union parameters in strict tools";
  };
  const objections = new Map<ts.Node, string | undefined>();
  for (const tool of tools.filter(({ strict }) => strict === undefined)) {
    const objection = objectionTo(tool);
    // `strict` on a literal that is spread into this tool, or that a factory also makes it from, would reach it too.
    for (const { object } of commonHoles(membersOf([{ ...tool.value, when: [] }], "strict")))
      objections.set(object, objections.get(object) ?? objection);
  }
  return objections;
}

export function toolsOf(job: Job): Tool[] {
  const skips = modelsOf(job).some(({ version }) => version <= 5.5);
  const values = job.request.dialect.isMessagesBody ? job.request.tools.flatMap((element) => element.values) : [];
  return [...new Set(values.flatMap((value) => toolOf(value, skips) ?? []))];
}

/** An earlier run moved it, perhaps under an SDK whose types lacked `strict`. */
function wasMigrated({ request, edits, status }: Job): boolean {
  return status === "idle" && request.model?.forcing === false && (edits.length > 0 || hasOurSentence(request));
}

/** A call whose callers were not all followed is not among the users of the tools that they pass. */
function mayReachLostCall(tool: ts.Node, board: Board): boolean {
  return board.lostCalls.exist && outsideUseOf(tool, board) !== undefined;
}

/** Adds `strict: true` and closes the schema's objects, where that can neither fail nor lose data. */
export function strictTool(job: Job, board: Board): void {
  const misplaced = removeFromChoice(job, board);
  if (!job.aim && !misplaced && !board.isStandalone && !wasMigrated(job)) return;
  for (const tool of toolsOf(job).filter(({ strict }) => strict === undefined)) {
    const { node } = tool.value;
    const name = tool.name === undefined ? "This tool" : `\`${tool.name}\``;
    const other = board.dissenter(
      node,
      "strict",
      (user) => objectionsOf(user, board).get(node) === undefined && !typesLackStrict(user, node),
    );
    if (typesLackStrict(job, node)) continue;
    const closed = board.once(node, `close ${tool.name} ${[...tool.origins.values()][0]?.node.pos}`, () =>
      tool.verdict.obstacle ? undefined : closeSchema(tool, board),
    );
    const objection =
      objectionsOf(job, board).get(node) ??
      (other && (objectionsOf(other, board).get(node) ?? "an older SDK also sends this tool")) ??
      (mayReachLostCall(node, board) ? "it also goes to a call that could not be followed" : undefined) ??
      (typeof closed === "string" ? closed : undefined);
    const isShared = board.dissenter(node, "closes", (user) =>
      toolsOf(user).every((it) => it.value.node !== node || it === tool || typeof closeSchema(it, board) !== "string"),
    );
    const isDone = !objection && !isShared && Array.isArray(closed);
    if (!isDone && wasMigrated(job)) continue;
    if (objection === TOO_MANY) {
      const list = job.request.sent("tools")[0]?.node ?? node;
      job.hint(RULE, list, `Only a tool that is forced by name gets \`strict\` here: ${TOO_MANY}.`);
      continue;
    }
    if (objection || isShared || !Array.isArray(closed)) {
      job.hint(
        RULE,
        node,
        `${name} is left without \`strict\`: ${objection ?? "another schema that it is built with cannot be closed"}. It works as before; validate its input in code.`,
      );
      continue;
    }
    job.fix(RULE, node, `${name} is strict, so its input follows the schema.`, closed);
    job.strictTools.set(
      node,
      tool.verdict.open.flatMap((schema) => tool.origins.get(schema)?.node ?? []),
    );
    job.effects.push(
      "Editing a tool or a system prompt empties the prompt cache once, and a new strict schema is compiled on its first use.",
    );
  }
}

/** `strict` belongs on the tool; on the choice it is a 400. */
function removeFromChoice(job: Job, board: Board): boolean {
  const properties = job.request
    .sent("choice")
    .flatMap(({ node }) => (ts.isObjectLiteralExpression(node) && propertyOf(node, "strict")) || []);
  const edits = properties.map(removeItem);
  if (!properties[0] || !board.allows(RULE, edits)) return false;
  job.fix(
    RULE,
    properties[0],
    "Removed `strict` from `tool_choice`, where it is a 400. It belongs on the tool.",
    edits,
  );
  return properties.some((property) => valueOfProperty(property)?.kind === ts.SyntaxKind.TrueKeyword);
}
