/** What LangChain's packages send and read, by version. Sources: the published packages and their changelogs. */
import type { Upgrade } from "./lines.js";

export const ANTHROPIC_PACKAGE = "@langchain/anthropic";
export const CORE_PACKAGE = "@langchain/core";

/** The first version of `@langchain/anthropic` that… */
export const ANTHROPIC_FROM = {
  /** …sends the thinking of a streamed tool turn back. */
  keepsThinking: "0.3.15",
  /** …lets a call's options override the choice that `withStructuredOutput` binds. */
  overridableChoice: "0.3.21",
  /** …sends no `temperature`, `top_p` and `top_k` unasked, and takes its default output limit from a table of ids. */
  noDefaultSampling: "1.0.0",
  jsonSchema: "1.1.0",
  /** …has `outputConfig` and a type for `adaptive`. */
  outputConfig: "1.3.15",
  /** …sends no `thinking: disabled` unasked. */
  noDefaultThinking: "1.5.1",
  /** …has the 5.x ids in its table of output limits. */
  knowsLimit: "1.5.9",
  betweenToolsType: "1.6.0",
  /** …forces no tool on 5.5 in `withStructuredOutput`. */
  unforcedOutput: "1.6.12",
} as const;

/** The highest default output limit that any version gives an older model. */
export const DEFAULT_OUTPUT_LIMIT = 16_384;

/** The first version of `@langchain/core` in which… */
export const CORE_FROM = {
  /** …`message.text` joins the text blocks. */
  text: "0.3.58",
  /** …the text parsers skip thinking blocks. */
  parsers: "1.1.25",
} as const;

/** The first version of `@langchain/openai` whose `withStructuredOutput` uses no tool by default. */
export const OPENAI_JSON_SCHEMA = "0.4.0";

/** Core has taken schemas from `zod/v3` since 0.3.58, which an older Zod's types do not match. */
const ZOD: Upgrade["peers"] = { zod: ["3.25.76"] };

export const CORE_UPGRADE: Upgrade = { package: CORE_PACKAGE, to: ["0.3.80", "1.1.49"], peers: ZOD };

/** Only 0.3 is raised. Every 1.x can be written for as it is, and its later versions change what other models stream. */
export const ANTHROPIC_UPGRADE: Upgrade = {
  package: ANTHROPIC_PACKAGE,
  to: ["0.3.34"],
  peers: { [CORE_PACKAGE]: CORE_UPGRADE.to, ...ZOD },
};

/** From this version on, `providerStrategy` reaches `ChatAnthropic` as `outputConfig`. */
export const AGENT_UPGRADE: Upgrade = {
  package: "langchain",
  to: ["1.3.5"],
  peers: { [CORE_PACKAGE]: CORE_UPGRADE.to, ...ZOD },
};
