/** The settings that newer models reject, in the spellings of the API and of frameworks. */
import type { Model } from "../../claude/models.js";
import { ts } from "../../syntax/compiler.js";
import { unwrap } from "../../syntax/nodes.js";

/** Each spelling, with the key that the API gets. */
export const SENT_KEYS: ReadonlyMap<string, string> = new Map([
  ["temperature", "temperature"],
  ["top_p", "top_p"],
  ["topP", "top_p"],
  ["top_k", "top_k"],
  ["topK", "top_k"],
  ["tool_choice", "tool_choice"],
  ["toolChoice", "tool_choice"],
  ["thinking", "thinking"],
  ["reasoning_config", "thinking"],
  ["reasoningConfig", "thinking"],
]);

export const SETTING_WORD: RegExp = new RegExp(String.raw`\b(?:${[...SENT_KEYS.keys()].join("|")}|budget_tokens)\b`);

const MAX_SAMPLING_VALUE: Record<string, number> = { temperature: 2, top_p: 1, top_k: 500 };

export function sentKeyOf(key: string): string | undefined {
  return SENT_KEYS.get(key);
}

/** Whether the model rejects this value, as far as its text tells. A schema or a reading of the weather is none. */
export function isRejected(sentKey: string, written: ts.Expression, model: Model): boolean {
  const value = unwrap(written);
  const code = value.getText();
  if (sentKey === "tool_choice")
    return !model.forcing && /["'](?:any|tool|required|function)["']|\b(?:tool|any):/.test(code);
  if (sentKey === "thinking") {
    const hasBudget = /\bbudget_?tokens\b/i.test(code) && !model.thinking.includes("enabled");
    return hasBudget || (/["']disabled["']/.test(code) && !model.thinking.includes("disabled"));
  }
  if (model.sampling) return false;
  if (ts.isNumericLiteral(value)) return Number(value.text) <= (MAX_SAMPLING_VALUE[sentKey] ?? 0);
  const isData = ts.isObjectLiteralExpression(value) || ts.isStringLiteralLike(value) || ts.isTemplateExpression(value);
  return !isData && !/^(?:undefined|null|true|false)$|\.number\(/i.test(code);
}
