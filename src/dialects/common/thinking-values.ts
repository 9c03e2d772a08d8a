/** Reads a request's `thinking` and `effort`. */
import type { Model } from "../../claude/models.js";
import { membersOf } from "../../flow/objects.js";
import { stringIn, type Value } from "../../flow/values.js";

export function thinkingType(value: Value): string | undefined {
  return stringIn(membersOf([value], "type"));
}

export function isOff(type: string | undefined): boolean {
  return type === "disabled" || type === "between_tools";
}

export function isAboveHigh(effort: Value): boolean {
  return /^(xhigh|max)$/.test(stringIn([effort]) ?? "");
}

/** Models after 4.6 count more tokens for the same text. A model that is not known is taken to be one of them. */
export function takesMoreTokens(model: Model | undefined, goal: Model): boolean {
  return model !== undefined && model.version <= 4.6 && goal.version > 4.6;
}

const IS_CLAUDE = /^[\w$.]+\.includes\(["']claude["']\)$|^\/claude\|[\w-]+\/\.test\([\w$.]+\)$/;

/** The limit that an earlier run left for other providers, behind its test of the model. */
export function isOtherProvidersLimit({ when }: Value): boolean {
  return when.some(({ test, holds }) => !holds && IS_CLAUDE.test(test?.getText() ?? ""));
}
