import type { Change } from "../change.js";
import { holdOf } from "../hold.js";
import { optionKey, sentAt, type Scene } from "./site.js";

const ASKS_FOR_CALL = /(?:Respond|each request|final answer) by calling/;

/** Adds the sentence that asks for the call, unless an earlier run has. */
export function askFor(scene: Scene, sentence?: string): Change[] {
  const { system } = scene.spelling;
  if (system === undefined) return [{ kind: "hold", hold: holdOf("no-prompt-option", scene.site.call, {}) }];
  const written = sentAt(optionKey(scene, system)).flatMap(({ node, slots }) => [node, ...slots.map((it) => it.value)]);
  return written.some((node) => ASKS_FOR_CALL.test(node.getText())) ? [] : [{ kind: "ask-for-call", sentence }];
}
