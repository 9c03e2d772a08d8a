import type { Workspace } from "../files/workspace.js";
import type { Source } from "../syntax/source.js";
import { findAgentSinks, mayQueryAgent } from "./agent-sdk/query.js";
import { findAiSdkSinks } from "./ai-sdk/find.js";
import { findBedrockSinks } from "./bedrock/commands.js";
import { AI_SDK_CALL, AI_SDK_MODEL, BEDROCK_CALL, ENDPOINT, SDK_ALIAS, SDK_CALL } from "./clues.js";
import { findLangChainSinks, mayMakeModel } from "./langchain/find.js";
import { findHttpSinks } from "./messages/http.js";
import { withRelayedPosts } from "./messages/relays.js";
import { findSdkSinks } from "./messages/sdk.js";
import { CHAT_CALL, findChatSinks } from "./openai/find.js";
import { fromIds } from "./openai/reached.js";
import type { Sink } from "./sink.js";
import { findUnsupportedSinks, UNSUPPORTED_CLIENT } from "./unsupported/find.js";

/** One way to call Claude. */
export interface Finder {
  /** A quick test of a file's text, before it is parsed. */
  mayHaveSink(raw: string, isTest: boolean, workspace: Workspace): boolean;
  find(source: Source): Sink[];
}

const SDK_USE = new RegExp(`${SDK_CALL.source}|${SDK_ALIAS.source}`);
const SENDS = /await (?:fetch\(|axios)/;

/** In a test, a URL is nearly always that of a mock. */
function mayPost(raw: string, isTest: boolean): boolean {
  return ENDPOINT.test(raw) && /anthropic|\/v1\/messages/i.test(raw) && (!isTest || SENDS.test(raw));
}

export const FINDERS: readonly Finder[] = [
  fromIds((raw) => CHAT_CALL.test(raw), findChatSinks),
  fromIds(mayMakeModel, findLangChainSinks),
  fromIds((raw) => UNSUPPORTED_CLIENT.test(raw), findUnsupportedSinks),
  { mayHaveSink: mayQueryAgent, find: findAgentSinks },
  { mayHaveSink: (raw) => SDK_USE.test(raw), find: withRelayedPosts(findSdkSinks) },
  { mayHaveSink: mayPost, find: withRelayedPosts(findHttpSinks) },
  { mayHaveSink: (raw) => BEDROCK_CALL.test(raw), find: findBedrockSinks },
  { mayHaveSink: (raw) => AI_SDK_CALL.test(raw) || AI_SDK_MODEL.test(raw), find: findAiSdkSinks },
];
