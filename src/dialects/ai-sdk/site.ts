/** What the AI SDK's calls and Mastra's agents have in common, so that one set of writers serves both. */
import type { Abilities } from "../../claude/versions/ai-sdk.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, type Value } from "../../flow/values.js";
import type { ts } from "../../syntax/compiler.js";
import type { CallNode } from "../../syntax/nodes.js";
import type { Change, Key } from "../change.js";
import { FIELDS, type Call } from "../dialect.js";
import type { Intent } from "../intent.js";
import { isOnNewClaude } from "./gate.js";
import type { Route } from "./routes.js";

/** How one kind of call spells its options. */
export interface Spelling {
  /** From the body to the options, as an agent's `defaultOptions`. */
  root: readonly string[];
  /** From the options to the sampling values and the output limit. */
  settings: readonly string[];
  limit: string;
  /** Undefined where the options take no prompt. */
  system: string | undefined;
  activeTools: string;
  /** `temperature` is 0 unless it is set. */
  hidesTemperature: boolean;
  /** An option that is left out comes from an agent, which is a request of its own. */
  inherits?: boolean;
}

/** A call that asks for an object. */
export interface WantedObject {
  at: ts.Node;
  schema: Value[];
  /** What gets the object without a forced tool where the provider cannot; a hold if nothing does. */
  instead?: (scene: Scene) => Change[] | undefined;
}

/** A call on which the result of a request comes back. */
export interface Result {
  call: ts.CallExpression;
  streams: boolean;
  /** The package itself makes a required call that does not come an error. */
  isChecked: boolean;
}

/** Code that sends requests: a call, or an agent. */
export interface Site {
  call: CallNode;
  transport: string;
  isMastra: boolean;
  bodies(frame: Frame): Value[];
  routes(frame: Frame): Route[];
  /** Each set of options that must be right. The first is the one that the plan knows by field. */
  spellings(route: Route | undefined, body: Value): [Spelling, ...Spelling[]];
  /** What `prepareStep` and the like return. */
  overrides(body: Value): Value[];
  wantedObject(body: Value, spelling: Spelling): WantedObject | undefined;
  /** Undefined where the results go to code that cannot be seen. */
  results(): Result[] | undefined;
  /** The turns, where they are not among the options. */
  turns?(call: Call): Key;
  /** What only this kind of site needs. */
  more?(scene: Scene): Change[];
}

/** One request, on one provider at one version. */
export interface Scene {
  site: Site;
  call: Call;
  intent: Intent;
  route: Route;
  spelling: Spelling;
  can: Abilities;
  /** The provider's package and version, for messages. */
  provider: string;
  /** The step that gets a provider that knows the goal. */
  upgrade: string;
  /** A tool is forced today, by a choice or for an object, and will not be. */
  unforces: boolean;
}

export function optionKey({ call, spelling }: Pick<Scene, "call" | "spelling">, ...path: string[]): Key {
  return { of: [call.body], path: [...spelling.root, ...path] };
}

export function settingKey(scene: Pick<Scene, "call" | "spelling">, name: string): Key {
  return optionKey(scene, ...scene.spelling.settings, name);
}

/** The values that a key can have on the new model, the missing ones included. */
export function valuesAt({ of, path }: Key): Value[] {
  return membersOf(of, ...path).filter(isOnNewClaude);
}

export function sentAt(key: Key): Value[] {
  return valuesAt(key).filter((value) => !isNullish(value));
}

/** A callback that returns what it was given passes on settings that are dealt with at their source. */
export function writtenAt(key: Key): Value[] {
  return sentAt(key).filter(({ slots }) => slots.length > 0);
}

/** Less the values that the author, or an earlier run, keeps from the new models with a test of the id. */
export function reachingGoal({ call }: Pick<Scene, "call">, key: Key): Value[] {
  const field = FIELDS.find((it) => it !== "model" && call.keyOf(it).path.join() === key.path.join());
  return sentAt(key).filter(({ node }) => !field || call.sent(field).some((it) => it.node === node));
}

/** Whether the option that holds `key` is left to the agent. */
export function isInherited({ spelling }: Scene, { of, path }: Key): boolean {
  return spelling.inherits === true && sentAt({ of, path: path.slice(0, 1) }).length === 0;
}
