/** The AI SDK's calls and agents. */
import { AI, AI_SINCE } from "../../claude/versions/ai-sdk.js";
import { has, type Since } from "../../claude/versions/lines.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { returnValues } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { callsOf, follow } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { isCall, isFunction, keyOf, unwrap, type CallNode } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { versionAt } from "../frameworks/dependency.js";
import { argumentValues } from "../sink.js";
import { objectAsText } from "./object-as-text.js";
import { routesOf } from "./routes.js";
import type { Result, Site, Spelling, WantedObject } from "./site.js";

const CALLS = /^(?:(?:generate|stream)(?:Text|Object)|streamUI)$/;
const AGENTS = /^(?:ToolLoopAgent|Experimental_Agent)$/;
const OVERRIDES = ["prepareStep", "experimental_prepareStep", "prepareCall"];

/** The name under which a package exports the callee. */
export function exportedNameOf({ expression }: CallNode): string | undefined {
  const callee = unwrap(expression);
  if (!ts.isIdentifier(callee)) return keyOf(callee);
  const declaration = declarationOf(callee);
  if (declaration && ts.isImportSpecifier(declaration)) return (declaration.propertyName ?? declaration.name).text;
  return declaration && ts.isBindingElement(declaration) ? keyOf(declaration) : callee.text;
}

/** Tracing packages hand out the same functions, and tests inject them, so any that is not the project's own counts. */
export function aiSiteAt(call: CallNode): Site | undefined {
  const name = exportedNameOf(call) ?? "";
  const isAgent = ts.isNewExpression(call);
  if (!(isAgent ? AGENTS : CALLS).test(name)) return undefined;
  const callees = evaluate(call.expression, anywhereAt(call));
  if (!callees.some(({ kind }) => kind === "external" || kind === "unknown")) return undefined;

  const version = versionAt(AI.package, call);
  const since = (feature: Since): boolean => has(version, feature);
  const bodies = (frame: Frame): Value[] => argumentValues(call, 0, frame);
  const resultOf = (at: ts.CallExpression, streams: boolean): Result => ({
    call: at,
    streams,
    isChecked: name !== "streamUI" && since(streams ? AI_SINCE.checksStreamedCall : AI_SINCE.checksCall),
  });
  return {
    call,
    transport: name,
    isMastra: false,
    bodies,
    routes(frame) {
      const options = bodies(frame);
      const perStep = membersOf(options.flatMap(overridesOf), "model").filter(({ slots }) => slots.length > 0);
      return routesOf([...membersOf(options, "model"), ...perStep]);
    },
    spellings: (_, body) => [spellingOf(body, since, name)],
    overrides: overridesOf,
    wantedObject: (body) => wantedObject(call, name, body, since(AI_SINCE.modern)),
    results() {
      if (ts.isCallExpression(call)) return [resultOf(call, name.startsWith("stream"))];
      const { holders, escapes, gaps } = follow([{ node: call, frame: anywhereAt(call) }]);
      const isServed = escapes.length + gaps.length + callsOf(holders, "respond").length > 0;
      if (isServed && !since(AI_SINCE.checksStreamedCall)) return undefined;
      return ["generate", "stream"].flatMap((method) =>
        callsOf(holders, method).flatMap(({ node }) =>
          ts.isCallExpression(node) ? resultOf(node, method === "stream") : [],
        ),
      );
    },
  };
}

function spellingOf(body: Value, since: (feature: Since) => boolean, name: string): Spelling {
  const isModern = since(AI_SINCE.modern);
  const isWritten = (key: string): boolean => membersOf([body], key).some(({ slots }) => slots.length > 0);
  const takesInstructions = name === "ToolLoopAgent" || (since(AI_SINCE.seven) && name !== "streamUI");
  return {
    root: [],
    settings: [],
    limit: isModern ? "maxOutputTokens" : "maxTokens",
    system: ["instructions", "system"].find(isWritten) ?? (takesInstructions ? "instructions" : "system"),
    activeTools: isModern ? "activeTools" : "experimental_activeTools",
    hidesTemperature: !isModern,
  };
}

/** What each value returns, where it is a function. */
export function returnedBy(values: readonly Value[]): Value[] {
  return values.flatMap(({ kind, node, frame }) =>
    kind === "function" && isFunction(node) ? returnValues(node, frame) : [],
  );
}

function overridesOf(body: Value): Value[] {
  return returnedBy(OVERRIDES.flatMap((key) => membersOf([body], key))).filter((it) => !isNullish(it));
}

function wantedObject(call: CallNode, name: string, body: Value, isModern: boolean): WantedObject | undefined {
  const option = (key: string): Value[] => membersOf([body], key).filter((it) => !isNullish(it));
  if (name.endsWith("Object")) {
    if (stringIn(option("output")) === "no-schema" || (!isModern && stringIn(option("mode")) === "json"))
      return undefined;
    return {
      at: call,
      schema: option("schema"),
      instead: name === "generateObject" && !isModern ? objectAsText : undefined,
    };
  }
  // In `ai` 4 an output's schema goes into the prompt.
  const outputs = isModern ? [...option("output"), ...option("experimental_output")] : [];
  const objects = outputs.filter(
    (it) => it.slots.length > 0 && !(it.kind === "external" && /^(?:text|json)$/.test(it.path.at(-2) ?? "")),
  );
  const schema = objects.flatMap((it) => {
    if (it.kind !== "external" || !isCall(it.node)) return [it];
    const given = argumentValues(it.node, 0, it.frame);
    return ["schema", "element"].flatMap((key) => membersOf(given, key));
  });
  return objects[0] && { at: objects[0].slots[0]?.node ?? call, schema };
}
