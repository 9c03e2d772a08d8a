/** The places where a framework, or an OpenAI-shaped client, is told to force a tool. */
import { argumentValues } from "../../dialects/sink.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  dottedName,
  isAccess,
  isAssignment,
  isCall,
  keyOf,
  valueOfProperty,
  type CallNode,
} from "../../syntax/nodes.js";
import { spellingsOf, type Source } from "../../syntax/source.js";
import { modelUses, NAMES_CLAUDE, type ModelUse } from "./models.js";

export type Forcer = "ai-choice" | "langchain-choice" | "agent-kit" | "openai";

export interface Site {
  forcer: Forcer;
  at: ts.Node;
  models: ModelUse[];
  /** It may not apply to Claude, as when the author already tests the model. */
  doubtful?: boolean;
}

type Taker = Pick<Site, "forcer" | "models">;

const CHOICE_KEYS = ["toolChoice", "tool_choice"];

function isChoiceKey(key: string | undefined): boolean {
  return CHOICE_KEYS.includes(key ?? "");
}

function packagesOf(node: ts.Node, frame: Frame): string[] {
  return evaluate(node, frame).flatMap((value) => (value.kind === "external" ? value.module : []));
}

/** In any framework's spelling. LangChain and agent-kit take a tool's bare name. */
function forces(choice: Value): boolean {
  if (choice.kind === "literal") return typeof choice.value === "string" && !/^(auto|none|)$/.test(choice.value);
  return choice.kind === "object" && /^(any|required|tool|function)$/.test(stringIn(membersOf([choice], "type")) ?? "");
}

function isOpenAiShaped(choice: Value): boolean {
  return stringIn([choice]) === "required" || stringIn(membersOf([choice], "type")) === "function";
}

/** `isRequested` tells the choices that a dialect has read. */
export function forcedChoices(source: Source, frame: Frame, isRequested: (choice: ts.Node) => boolean): Site[] {
  const places = CHOICE_KEYS.flatMap((key) => spellingsOf(source, key).map(({ parent }) => parent));
  return places.flatMap((place) => {
    const assignment = isAccess(place) && isAssignment(place.parent) && place.parent.left === place && place.parent;
    const written = assignment ? assignment.right : valueOfProperty(place);
    if (!written || !isChoiceKey(keyOf(place))) return [];
    // A choice that is only passed on here is reported where it is written.
    const choices = evaluate(written, frame).filter(
      (choice) =>
        forces(choice) && !isRequested(choice.node) && !choice.slots.some(({ node }) => isChoiceKey(keyOf(node))),
    );
    return choices.flatMap((choice) => {
      const isArgument = callTaking(choice.node) !== undefined;
      const at = isArgument ? choice.node : place;
      const doubtful = choice.when.some(({ test, settled }) => !settled && testsVendor(test));
      const takers = takersOf(choice, isArgument ? choice.node : written, place, frame);
      return (takers.length > 0 ? takers : unseenTaker(choice, source)).map((taker) => ({ ...taker, at, doubtful }));
    });
  });
}

/** Middleware and providers write the AI SDK's own form of a choice, and hand it on where no call is known. */
function unseenTaker(choice: Value, { text }: Source): Taker[] {
  const isOfAiSdk =
    stringIn(membersOf([choice], "type")) === "required" || !membersOf([choice], "toolName").every(isNullish);
  return isOfAiSdk && NAMES_CLAUDE.test(text) ? [{ forcer: "ai-choice", models: modelUses([]) }] : [];
}

function testsVendor(test: ts.Expression | undefined): boolean {
  return /claude|anthropic|provider|model/i.test(test?.getText() ?? "");
}

function takersOf(choice: Value, start: ts.Node, place: ts.Node, frame: Frame): Taker[] {
  const owners = isAccess(place) ? evaluate(place.expression, frame) : [];
  const direct = [callTaking(place.parent), ...owners.map(({ node }) => node)];
  const agents = direct.flatMap((call) => (call && isCall(call) && agentAt(call, frame)) || []);
  if (agents.length > 0) return agents;

  const step = ts.findAncestor(place, (node) => /^(experimental_)?prepareStep$/.test(keyOf(node) ?? ""));
  const options = step && ts.isObjectLiteralExpression(step.parent) ? step.parent : undefined;
  if (options) {
    const own = membersOf(evaluate(place.parent, frame), "model").filter((model) => !isNullish(model));
    return [{ forcer: "ai-choice", models: modelUses(own.length > 0 ? own : evaluate(options, frame)) }];
  }
  return follow([{ node: start, frame }]).escapes.flatMap(({ node, frame: at, path }) => {
    const call = path.length === 1 && isChoiceKey(path[0]) ? callTaking(node) : undefined;
    return (call && takerAt(call, evaluate(node, at), choice, at)) ?? [];
  });
}

function takerAt(call: CallNode, options: Value[], choice: Value, frame: Frame): Taker | undefined {
  const packages = packagesOf(call.expression, frame);
  if (packages.includes("ai")) return { forcer: "ai-choice", models: modelUses(options) };
  const method = asMethodCall(call);
  if (method && (method.name === "bindTools" || packages.some((name) => name.includes("langchain")))) {
    return { forcer: "langchain-choice", models: modelUses(evaluate(method.receiver, frame)) };
  }
  const agent = agentAt(call, frame);
  if (agent || !isOpenAiShaped(choice)) return agent;
  // Such a client is taken to reach Claude only where the id says so.
  return { forcer: "openai", models: modelUses(options).filter(({ vendor }) => vendor === "claude") };
}

/** Known by name and by the snake-case key, since agent-kit is often vendored. An agent's model defaults to its network's. */
function agentAt(call: CallNode, frame: Frame): Taker | undefined {
  if (!/(^|\.)create(Routing)?Agent$/.test(dottedName(call.expression))) return undefined;
  if (packagesOf(call.expression, frame).some((name) => name !== "@inngest/agent-kit")) return undefined;
  const own = membersOf(argumentValues(call, 0, frame), "model").filter((model) => !isNullish(model));
  const networks = (): Value[] =>
    follow([{ node: call, frame }]).escapes.flatMap(({ node, frame: at, path }) =>
      /^(agents|router|defaultRouter)$/.test(path[0] ?? "") ? membersOf(evaluate(node, at), "defaultModel") : [],
    );
  return { forcer: "agent-kit", models: modelUses(own.length > 0 ? own : networks()) };
}
