/**
 * An agent is a request of its own, since Mastra's server and other agents call it with its defaults.
 * So is each call that brings options that bear on the model.
 */
import { has } from "../../claude/versions/lines.js";
import { MASTRA, MASTRA_SINCE } from "../../claude/versions/mastra.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, scalarOf, valueAt, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, isCall, keyOf, type CallNode, type MethodCall } from "../../syntax/nodes.js";
import { exportedNameOf, returnedBy } from "../ai-sdk/calls.js";
import type { Route } from "../ai-sdk/routes.js";
import { optionKey, sentAt, type Scene, type Site, type Spelling, type WantedObject } from "../ai-sdk/site.js";
import { isLegacyModel } from "../ai-sdk/versions.js";
import type { Change } from "../change.js";
import { versionAt } from "../frameworks/dependency.js";
import { holdOf } from "../hold.js";
import { argumentValues } from "../sink.js";
import { agentConfigs, configsOf } from "./lookup.js";
import { agentRoutes } from "./models.js";

const METHODS = /^(?:generate|stream|network)(?:Legacy|VNext)?$/;
const BEARING_OPTIONS = [
  ["modelSettings", "temperature", "topP", "topK", "maxTokens", "providerOptions"],
  ["toolChoice", "structuredOutput", "output", "prepareStep"],
].flat();

export function mastraSiteAt(call: CallNode): Site | undefined {
  if (ts.isNewExpression(call)) return exportedNameOf(call) === "Agent" ? agentSite(call) : undefined;
  const method = asMethodCall(call);
  return method && METHODS.test(method.name) ? callSite(method) : undefined;
}

/** Models of `ai` 4 go through Mastra's first interface. */
function spellingFor(route: Route | undefined, at: ts.Node): Spelling {
  if (route && isLegacyModel(route)) {
    const legacy = { settings: [], limit: "maxTokens", activeTools: "experimental_activeTools" };
    return { ...legacy, root: [], system: undefined, hidesTemperature: true };
  }
  const hidesTemperature = !has(versionAt(MASTRA.package, at), MASTRA_SINCE.one);
  const names = { settings: ["modelSettings"], limit: "maxOutputTokens", activeTools: "activeTools" };
  return { ...names, root: [], system: "system", hidesTemperature };
}

function defaultsOf(route: Route | undefined, at: ts.Node): [Spelling, ...Spelling[]] {
  const isOne = has(versionAt(MASTRA.package, at), MASTRA_SINCE.one);
  const under = (key: string): Spelling => ({ ...spellingFor(route, at), root: [key] });
  if (!route || !isLegacyModel(route)) return [under(isOne ? "defaultOptions" : "defaultVNextStreamOptions")];
  const suffix = isOne ? "Legacy" : "";
  return [under(`defaultGenerateOptions${suffix}`), under(`defaultStreamOptions${suffix}`)];
}

function agentSite(call: ts.NewExpression): Site | undefined {
  const bodies = (frame: Frame): Value[] => evaluate(call, frame).flatMap((it) => configsOf(it, "Agent"));
  if (bodies(anywhereAt(call)).length === 0) return undefined;
  return {
    call,
    transport: "Agent",
    isMastra: true,
    bodies,
    routes: (frame) => agentRoutes(bodies(frame)),
    spellings: (route) => defaultsOf(route, call),
    overrides: (body) => returnedBy(membersOf([body], "defaultOptions", "prepareStep")),
    wantedObject,
    results: () => undefined,
    more: titles,
  };
}

function callSite({ call, receiver, name }: MethodCall): Site | undefined {
  const anywhere = anywhereAt(call);
  const options = argumentValues(call, 1, anywhere);
  const bears = BEARING_OPTIONS.some((key) => membersOf(options, key).some((it) => !isNullish(it)));
  const listsTurns = argumentValues(call, 0, anywhere).some((it) => /\bassistant\b/.test(it.node.getText()));
  if ((!bears && !listsTurns) || agentConfigs(receiver, anywhere).length === 0) return undefined;
  return {
    call,
    transport: `agent.${name}`,
    isMastra: true,
    bodies(frame) {
      const given = argumentValues(call, 1, frame).filter((it) => !isNullish(it));
      return given.length > 0 ? given : [valueAt(call, frame, { kind: "literal", value: true })];
    },
    routes: (frame) => agentRoutes(agentConfigs(receiver, frame)).map(apartFromAgent),
    spellings: (route) => [{ ...spellingFor(route, call), inherits: true }],
    overrides: (body) => returnedBy(membersOf([body], "prepareStep")).filter((it) => !isNullish(it)),
    wantedObject,
    results: () => [{ call, streams: !name.startsWith("generate"), isChecked: false }],
    turns: ({ frame }) => ({ of: argumentValues(call, 0, frame), path: [] }),
  };
}

/** A call that is a user of the agent's own options would stand in the way of the defaults that it inherits. */
function apartFromAgent(route: Route): Route {
  return { ...route, id: { ...route.id, slots: route.id.slots.filter(({ node }) => keyOf(node) !== "model") } };
}

function wantedObject(body: Value, { root }: Spelling): WantedObject | undefined {
  const option = (...path: string[]): Value[] => membersOf([body], ...root, ...path).filter((it) => !isNullish(it));
  const [output] = option("output");
  if (output?.slots[0]) return { at: output.slots[0].node, schema: option("output") };
  const at = option("structuredOutput")[0]?.slots[0]?.node;
  // With a model of its own, a second agent makes the object from the answer.
  const isElsewhere = option("structuredOutput", "model").length > 0;
  if (!at || isElsewhere || scalarOf(option("structuredOutput", "jsonPromptInjection")) === true) return undefined;
  return { at, schema: option("structuredOutput", "schema"), instead: schemaInPrompt };
}

function schemaInPrompt(scene: Scene): Change[] | undefined {
  const version = versionAt(MASTRA.package, scene.site.call);
  if (isLegacyModel(scene.route) || !has(version, MASTRA_SINCE.schemaInPrompt)) return undefined;
  const key = optionKey(scene, "structuredOutput", "jsonPromptInjection");
  const message = `The schema now goes into the prompt: ${scene.provider} has no other way to get this object from ${scene.intent.goal.id}.`;
  return [{ kind: "set", key, value: true, rule: "forced-tool-choice", message }];
}

/** Through its first interface, Mastra asks the agent's model for a thread's title with `temperature: 0`. */
function titles({ call, route, intent }: Scene): Change[] {
  if (!isLegacyModel(route) || intent.goal.sampling) return [];
  const memories = sentAt({ of: [call.body], path: ["memory"] });
  const configs = memories.flatMap(({ node, frame }) => (isCall(node) ? argumentValues(node, 0, frame) : []));
  const asked = membersOf(configs, "options", "threads", "generateTitle").find((it) => scalarOf([it]) === true);
  return asked ? [{ kind: "hold", hold: holdOf("thread-titles", asked.node, { target: intent.goal.id }) }] : [];
}
