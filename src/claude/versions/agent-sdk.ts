/** What the Claude Agent SDK sends, by version. Source: the published package. */

/** `@anthropic-ai/claude-code` had `query` before the SDK got a package of its own. */
export const AGENT_SDK_PACKAGES: readonly string[] = ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"];

/** From this version on, a thinking budget is sent as `adaptive` to the models that take no budget. */
export const ADAPTS_BUDGET = "0.2.141";
