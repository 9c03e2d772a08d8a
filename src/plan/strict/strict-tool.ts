/** Makes a tool strict where the rule allows it for every request that shares the tool. */
import type { Model } from "../../claude/models.js";
import { sdkHas } from "../../claude/sdk.js";
import { removeItem, type Edit } from "../../edits/edit.js";
import { hasOurSentence } from "../../requests/prompts.js";
import { judgedTools, type JudgedTool } from "../../requests/tools/strictness.js";
import { objectionsToStrict, TOO_MANY } from "../../rules/strict-tool.js";
import { ts } from "../../syntax/compiler.js";
import { propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { outsideUseOf } from "../place/outside-uses.js";
import { isTypedByPackage } from "../place/value-code.js";
import { closeSchema, RULE } from "./strict-edits.js";

/** Adds `strict: true` and closes the schema's objects, where that can neither fail nor lose data. */
export function strictTool(job: Job, board: Board): void {
  const misplaced = removeFromChoice(job, board);
  if (!job.aim && !misplaced && !board.isStandalone && !wasMigrated(job)) return;
  for (const tool of toolsOf(job)) {
    if (tool.strict !== undefined || typesLackStrict(job, tool.value.node)) continue;
    const edits = objectionOfUsers(job, tool.value.node, board) ?? editsFor(tool, board);
    if (typeof edits !== "string") makeStrict(job, tool, edits);
    else if (!wasMigrated(job)) explain(job, tool, edits);
  }
}

export function toolsOf(job: Job): JudgedTool[] {
  return judgedTools(job.request, modelsOf(job));
}

/** None for an ignored request, of which nothing may change. */
function modelsOf({ aim, request, status }: Job): Model[] {
  return aim?.suits ?? (request.model && status !== "ignored" ? [request.model] : []);
}

function typesLackStrict({ request }: Job, node: ts.Node): boolean {
  const { sdk } = request.sink;
  return sdk !== undefined && !sdkHas(sdk.version, "strict") && isTypedByPackage(request, node);
}

/** An earlier run moved it, perhaps under an SDK whose types lacked `strict`. */
function wasMigrated({ request, edits, status }: Job): boolean {
  return status === "idle" && request.model?.forcing === false && (edits.length > 0 || hasOurSentence(request));
}

function objectionOfUsers(job: Job, node: ts.Node, board: Board): string | undefined {
  const objectionOf = (user: Job): string | undefined =>
    board.once(user, "strict", () => objectionsToStrict(user.request, modelsOf(user))).get(node) ??
    (typesLackStrict(user, node) ? "an older SDK also sends this tool" : undefined);
  const other = board.dissenter(node, "strict", (user) => objectionOf(user) === undefined);
  const objection = objectionOf(job) ?? (other && objectionOf(other));
  if (objection !== undefined || !board.lostCalls.exist) return objection;
  return outsideUseOf(node, board) && "it also goes to a call that could not be followed";
}

/** The edits, or why there are none. One literal makes a tool for each call of its function, and all must close. */
function editsFor(tool: JudgedTool, board: Board): Edit[] | string {
  const { node } = tool.value;
  if (tool.verdict.obstacle) return `the schema has ${tool.verdict.obstacle}`;
  const [firstObject] = tool.origins.values();
  const edits = board.once(node, `close ${tool.name} ${firstObject?.node.pos}`, () => closeSchema(tool, board));
  if (typeof edits === "string") return edits;
  const closes = (it: JudgedTool): boolean =>
    it.value.node !== node || it === tool || typeof closeSchema(it, board) !== "string";
  const other = board.dissenter(node, "closes", (user) => toolsOf(user).every(closes));
  return other ? "another schema that it is built with cannot be closed" : edits;
}

function titleOf({ name }: JudgedTool): string {
  return name === undefined ? "This tool" : `\`${name}\``;
}

function makeStrict(job: Job, tool: JudgedTool, edits: readonly Edit[]): void {
  const { value, verdict, origins } = tool;
  job.fix(RULE, value.node, `${titleOf(tool)} is strict, so its input follows the schema.`, edits);
  job.strictTools.set(
    value.node,
    verdict.open.flatMap((schema) => origins.get(schema)?.node ?? []),
  );
  job.effects.push(
    "Editing a tool or a system prompt empties the prompt cache once, and a new strict schema is compiled on its first use.",
  );
}

function explain(job: Job, tool: JudgedTool, objection: string): void {
  const { node } = tool.value;
  if (objection === TOO_MANY) {
    const list = job.request.sent("tools")[0]?.node ?? node;
    return job.hint(RULE, list, `Only a tool that is forced by name gets \`strict\` here: ${TOO_MANY}.`);
  }
  const advice = "It works as before; validate its input in code.";
  job.hint(RULE, node, `${titleOf(tool)} is left without \`strict\`: ${objection}. ${advice}`);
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
