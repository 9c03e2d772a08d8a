/** A request's own tools, each with what its schema allows under `strict`. */
import type { Model } from "../../claude/models.js";
import { judgeStrict, type StrictVerdict } from "../../claude/strict.js";
import type { Frame } from "../../flow/frames.js";
import { toJson } from "../../flow/json.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, scalarOf, stringIn, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import type { Request } from "../request.js";

export interface JudgedTool {
  value: Value;
  name: string | undefined;
  /** What the author wrote. */
  strict: unknown;
  verdict: StrictVerdict;
  /** The literals of the schema's objects. */
  origins: Map<object, Value>;
}

type ByModels = Map<boolean, JudgedTool | undefined>;

const toolsByFrame = new WeakMap<Frame, Map<ts.Node, ByModels>>();

/** It leaves out server tools, and those that cannot be seen. */
export function judgedTools(request: Request, models: readonly Model[]): JudgedTool[] {
  const skipsEarlyOptionals = models.some(({ version }) => version <= 5.5);
  const values = request.dialect.isMessagesBody ? request.tools.flatMap((element) => element.values) : [];
  const tools = values.flatMap((value) => {
    const byNode = remember(toolsByFrame, value.frame, () => new Map<ts.Node, ByModels>());
    const byModels = remember(byNode, value.node, (): ByModels => new Map());
    return remember(byModels, skipsEarlyOptionals, () => judge(value, skipsEarlyOptionals)) ?? [];
  });
  return [...new Set(tools)];
}

function judge(value: Value, skipsEarlyOptionals: boolean): JudgedTool | undefined {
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
}
