/** The sentence that asks for the call. */
import { objectCode, stringCode } from "../../edits/code.js";
import { addItem, wrapValue, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate, isString } from "../../flow/evaluate.js";
import { isPortable } from "../../flow/portable.js";
import { isNullish } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { dottedName, propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import type { Forcing } from "../dialect.js";
import { holdOf } from "../hold.js";
import { optionKey, sentAt, type Scene } from "./site.js";

const ASKS_FOR_CALL = /(?:Respond|each request|final answer) by calling/;

/** Adds the sentence, unless an earlier run has. */
export function askFor(scene: Scene, sentence?: string, otherwise?: Change[]): Change[] {
  const { system } = scene.spelling;
  if (system === undefined) return [{ kind: "hold", hold: holdOf("no-prompt-option", scene.site.call, {}) }];
  const written = sentAt(optionKey(scene, system)).flatMap(({ node, slots }) => [node, ...slots.map((it) => it.value)]);
  return written.some((node) => ASKS_FOR_CALL.test(node.getText()))
    ? []
    : [{ kind: "ask-for-call", sentence, otherwise }];
}

/** Code that is true at `place` for this kind of choice, where a variable there holds the choice. */
export function testOfChoice({ value, name }: Forcing, place: ts.Node): string | undefined {
  const choice = value.slots[0]?.value;
  if (!choice || dottedName(choice).startsWith("?") || !isPortable(choice, place)) return undefined;
  if (name) return `typeof ${choice.getText()} === ${stringCode("object", place)}`;
  return `${choice.getText()} === ${stringCode("required", place)}`;
}

/** For a wrapper that only some callers force through: the sentence goes with the choice that they pass. */
export function sentenceByChoice({ call, site, spelling: { system } }: Scene): Change[] | undefined {
  const options = call.body.node;
  const [forcing, ...others] = call.forcings;
  if (!forcing || others.length > 0 || !system || !ts.isObjectLiteralExpression(options)) return undefined;
  const test = testOfChoice(forcing, options);
  const isAlone = call.sink.shared !== true && !options.properties.some(ts.isSpreadAssignment);
  // Callers that force in the other way would need a sentence of their own in the same place.
  const kinds = evaluate(forcing.value.slots[0]?.value ?? options, anywhereAt(options)).filter(
    (it) => it.kind === "object" || (it.kind === "literal" && it.value === "required"),
  );
  if (!test || !isAlone || kinds.some(({ kind }) => kind !== forcing.value.kind)) return undefined;
  const tool = { code: `${forcing.value.slots[0]?.value.getText()}.toolName` };
  const parts = forcing.name
    ? ["Respond by calling the ", tool, " tool."]
    : "Respond by calling one of the provided tools.";
  const edits = withSentence(options, system, test, stringCode(parts, options));
  const message = "The prompt now asks for the call where a caller requires one.";
  return edits && [{ kind: "edit", at: site.call, edits, shared: [], rule: "forced-tool-choice", message }];
}

function withSentence(
  options: ts.ObjectLiteralExpression,
  key: string,
  test: string,
  sentence: string,
): Edit[] | undefined {
  const prompt = valueOfProperty(propertyOf(options, key));
  if (!prompt) {
    const item = `...(${test} && ${objectCode({ [key]: sentence }, options)})`;
    return [addItem(options, item, propertyOf(options, "toolChoice"))];
  }
  const values = evaluate(prompt, anywhereAt(prompt));
  if (!values.every((it) => isString(it) || isNullish(it))) return undefined;
  const joined = `, ${test} && ${sentence}].filter(Boolean).join(${stringCode("\n\n", options)})`;
  return wrapValue(prompt, "[", `${joined} || undefined`);
}
