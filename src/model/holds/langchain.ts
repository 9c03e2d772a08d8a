import { wording } from "./wording.js";

interface Target {
  target: string;
}

const ASK = "name the tool in the prompt, check `tool_calls` on the reply";

/** Reasons to hold that lie in LangChain, OpenAI-shaped clients and the Agent SDK. */
export const LANGCHAIN_HOLDS = {
  "langchain-default-model": wording({
    rule: "model",
    why: () => "No model is named here, so LangChain uses its own default, an older Claude.",
    step: () => "Name the model in the options",
    nextRun: "rerun",
    firm: true,
  }),
  "unsupported-client": wording({
    rule: "framework",
    why: ({ name, target }: Target & { name: string; instead: string }) =>
      `This request goes through \`${name}\`, whose settings and replies are not followed. ${target} rejects sampling parameters and a forced tool, and can think before it answers.`,
    step: ({ instead }) => `Migrate it by hand and add a tool-migrate-ignore comment, or use ${instead}`,
    nextRun: "rerun",
    firm: true,
  }),
  "langchain-two-routes": wording({
    rule: "framework",
    why: () => "This call reaches Claude through more than one of LangChain's classes, which take different settings.",
    step: () => "Give each provider a call of its own",
    nextRun: "rerun",
    firm: true,
  }),
  "langchain-model-lost": wording({
    rule: "framework",
    why: ({ target, taker }: Target & { taker: string }) =>
      `The model goes into ${taker}, where its use cannot be followed. ${target} rejects a forced tool, and its replies can hold thinking blocks.`,
    step: () => "Check that this code forces no tool and reads replies with `.text`",
    nextRun: "unsafe",
  }),
  "langchain-reply-lost": wording({
    rule: "content-index",
    why: ({ target, taker }: Target & { taker: string }) =>
      `The reply goes into ${taker}, which may take its \`content\` for a string. On ${target} that is a list with a thinking block.`,
    step: () => "Pass on the reply's `.text`, or check that this code reads it",
    nextRun: "unsafe",
  }),
  "langchain-content-read": wording({
    rule: "content-index",
    why: ({ target }: Target) =>
      `On ${target} this \`content\` can be a list that starts with a thinking block, and \`.text\` cannot simply take its place.`,
    step: () => "Read the reply's `.text` here",
    nextRun: "rerun",
  }),
  "langchain-upgrade": wording({
    rule: "framework",
    why: ({ problem, name, version }: { problem: string; name: string; version: string; to: string }) =>
      `${name} ${version} ${problem}.`,
    step: ({ name, to }) => `Upgrade ${name} to ${to} or later`,
    nextRun: "rerun",
  }),
  "langchain-no-options": wording({
    rule: "framework",
    why: ({ target }: Target) =>
      `This version of @langchain/anthropic sends settings that ${target} rejects, and a model given as a string has no options to override them.`,
    step: () => "Give the agent a `new ChatAnthropic({ model })` in place of the string",
    nextRun: "rerun",
    firm: true,
  }),
  "langchain-shared-use": wording({
    rule: "forced-tool-choice",
    why: ({ target }: Target) =>
      `This forces a tool, which ${target} rejects. It also runs with models that stay as they are, and they cannot be told apart here.`,
    step: () => "Keep the model in a variable before this call, or give Claude a branch of its own",
    nextRun: "rerun",
    firm: true,
  }),
  "langchain-forced-call": wording({
    rule: "forced-tool-choice",
    why: ({ target, obstacle }: Target & { obstacle: string }) =>
      `This forces a tool, which ${target} rejects, and ${obstacle}.`,
    step: () => `Write \`tool_choice: "auto"\`, ${ASK}`,
    nextRun: "rerun",
    firm: true,
  }),
  "langchain-hidden-choice": wording({
    rule: "forced-tool-choice",
    why: ({ target }: Target) =>
      `These options are known only at run time, and may force a tool, which ${target} rejects.`,
    step: () => "Check that they never force a tool",
    nextRun: "unsafe",
  }),
  "langchain-structured-output": wording({
    rule: "forced-tool-choice",
    why: ({ target, obstacle }: Target & { obstacle: string }) =>
      `\`withStructuredOutput\` forces a tool, which ${target} rejects, and ${obstacle}.`,
    step: () => `Use \`bindTools\` with \`tool_choice: "auto"\`, ${ASK}`,
    nextRun: "rerun",
    firm: true,
  }),
  "langchain-response-format": wording({
    rule: "forced-tool-choice",
    why: ({ target, obstacle }: Target & { obstacle: string }) =>
      `The agent forces a tool for its \`responseFormat\`, which ${target} rejects, and ${obstacle}.`,
    step: () =>
      "Use `createAgent` with `providerStrategy(schema)` and a schema of closed objects with no bounds or patterns",
    nextRun: "rerun",
    firm: true,
  }),
  "gateway-unchecked-call": wording({
    rule: "missing-tool-call",
    why: ({ target }: Target) =>
      `${target} rejects a forced tool and may skip an unforced one, and no check for that fits where this reply is read.`,
    step: () => `Write \`tool_choice: "auto"\`, ${ASK}`,
    nextRun: "rerun",
  }),
};
