import { SOME_TEXT, type Blocks, type Wanted } from "../blocks.js";

const KEYS: Record<Wanted, string> = {
  text: "text",
  tool_use: "toolUse",
  "any call": "toolUse",
  "not thinking": "reasoningContent",
};
const SAMPLES = {
  thinking: { reasoningContent: { reasoningText: { text: SOME_TEXT, signature: SOME_TEXT } } },
  prose: { text: SOME_TEXT },
};
const DELTAS = {
  thinking: { reasoningContent: { text: SOME_TEXT } },
  prose: { text: SOME_TEXT },
};

export const CONVERSE_BLOCKS: Blocks = {
  callKey: "toolUse",
  thinkingKey: "reasoningContent",
  deltaKey: "contentBlockDelta",
  test(block, wanted, _, name) {
    if (name) return `${block}.toolUse?.name === ${name}`;
    return `${wanted === "not thinking" ? "!" : ""}${block}.${KEYS[wanted]}`;
  },
  membersTested: (wanted, readsName) => `${KEYS[wanted]}?: ${readsName ? "{ name?: string }" : "unknown"}`,
  replyMembers: ["stopReason?: string", "output?: { message?: { content?: { toolUse?: { name?: string } }[] } }"],
  guardName: "assertToolUse",
  sample: (addition) => SAMPLES[addition],
  sampleEvents: (addition) => [
    { contentBlockDelta: { contentBlockIndex: 0, delta: DELTAS[addition] } },
    { contentBlockStop: { contentBlockIndex: 0 } },
  ],
};
