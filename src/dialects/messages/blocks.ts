import { stringCode } from "../../edits/code.js";
import { SOME_TEXT, type Blocks } from "../blocks.js";

const SAMPLES = {
  thinking: { type: "thinking", thinking: SOME_TEXT, signature: SOME_TEXT },
  prose: { type: "text", text: SOME_TEXT },
};
const DELTAS = {
  thinking: [
    { type: "thinking_delta", thinking: SOME_TEXT },
    { type: "signature_delta", signature: SOME_TEXT },
  ],
  prose: [{ type: "text_delta", text: SOME_TEXT }],
};

export const MESSAGES_BLOCKS: Blocks = {
  typeKey: "type",
  thinkingKey: "thinking",
  deltaKey: "delta",
  test(block, wanted, at, name) {
    if (wanted === "any call") return `${block}.type.endsWith(${stringCode("tool_use", at)})`;
    if (wanted === "not thinking") return `${block}.type !== ${stringCode("thinking", at)}`;
    return `${block}.type === ${stringCode(wanted, at)}${name ? ` && ${block}.name === ${name}` : ""}`;
  },
  membersTested: (_, readsName) => `type: string${readsName ? "; name?: string" : ""}`,
  replyMembers: ["stop_reason?: string | null", "content?: { type?: string; name?: string }[]"],
  guardName: "assertToolCall",
  sample: (addition) => SAMPLES[addition],
  sampleEvents: (addition) => [
    { type: "content_block_start", index: 0, content_block: SAMPLES[addition] },
    ...DELTAS[addition].map((delta) => ({ type: "content_block_delta", index: 0, delta })),
    { type: "content_block_stop", index: 0 },
  ],
};
