/** The calls that make a LangChain chat model, and where each keeps its settings. */
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import type { CallNode } from "../../syntax/nodes.js";

/** The chat class that sends the request. */
export type Provider = "anthropic" | "bedrock" | "openai";

/** The option that each class merges into the body last, unchecked. */
export const EXTRA_FIELDS: Record<Provider, string> = {
  anthropic: "invocationKwargs",
  bedrock: "additionalModelRequestFields",
  openai: "modelKwargs",
};

export interface Maker {
  call: CallNode;
  provider: Provider;
  /** A constructor, `initChatModel`, or an agent that is given the id as a string and has no place for settings. */
  form: "class" | "init" | "agent";
}

/** The provider in `provider:model`. */
export function prefixOf(id: string): string | undefined {
  return /^([\w-]+):(?!\d)/.exec(id)?.[1];
}

export function providerNamed(name: string): Provider | undefined {
  if (name === "anthropic" || name === "openai") return name;
  return /^(?:bedrock|aws)/.test(name) ? "bedrock" : undefined;
}

/** Whether the key is written, if only as `undefined`. */
export function isWritten(objects: readonly Value[], ...path: readonly string[]): boolean {
  return membersOf(objects, ...path).some(({ slots }) => slots.length > 0);
}

export function present(objects: readonly Value[], ...path: readonly string[]): Value[] {
  return membersOf(objects, ...path).filter((value) => !isNullish(value));
}
