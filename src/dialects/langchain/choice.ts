/** What a `tool_choice` asks for. LangChain takes a tool's bare name, and both Anthropic's and OpenAI's objects. */
import { elementsOf } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { isCall } from "../../syntax/nodes.js";
import { argumentValues } from "../sink.js";
import { forClaude } from "./gate.js";
import { present } from "./maker.js";
import type { Binding } from "./uses.js";

/** `named` with no `tool`: the name is known only at run time. `unseen`: it may not be a name at all. */
export interface Choice {
  kind: "free" | "any" | "named" | "unseen";
  tool?: string;
}

export function choiceValues({ options }: Binding): Value[] {
  return forClaude(membersOf(options, "tool_choice"));
}

export function choiceOf(value: Value): Choice {
  const { node, frame } = value;
  if (isNullish(value)) return { kind: "free" };
  if (value.kind !== "literal" && ts.isPropertyAccessExpression(node) && node.name.text === "name")
    return { kind: "named", tool: stringIn(evaluate(node.expression, frame).flatMap(namesOfTool)) };
  const type = stringIn(value.kind === "object" ? membersOf([value], "type") : [value]);
  if (type === undefined) return { kind: value.kind === "text" ? "named" : "unseen" };
  if (/^(?:auto|none|)$/.test(type)) return { kind: "free" };
  if (/^(?:any|required)$/.test(type)) return { kind: "any" };
  if (value.kind !== "object") return { kind: "named", tool: type };
  return { kind: "named", tool: stringIn(membersOf([value], ...(type === "function" ? ["function"] : []), "name")) };
}

/** `tool(run, { name })` and the tool classes take the name in their last argument. */
function namesOfTool(tool: Value): Value[] {
  const { node, frame } = tool;
  if (!isCall(node)) return [tool];
  return present(argumentValues(node, (node.arguments?.length ?? 1) - 1, frame), "name");
}

export function bindsOneTool({ name, call, frame }: Binding): boolean {
  const [first, ...others] = name === "bindTools" ? argumentValues(call, 0, frame).flatMap(elementsOf) : [];
  return first?.certain === true && others.length === 0;
}
