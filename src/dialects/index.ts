import { findAgentSinks, mayQueryAgent } from "./agent-sdk/query.js";
import { findAiSdkSinks } from "./ai-sdk/find.js";
import { findBedrockSinks } from "./bedrock/commands.js";
import { AI_SDK_CALL, AI_SDK_MODEL, BEDROCK_CALL, ENDPOINT, SDK_ALIAS, SDK_CALL } from "./clues.js";
import { filesMakingModels, findLangChainSinks } from "./langchain/find.js";
import { findPostsByHeader, VERSION_HEADER } from "./messages/by-header.js";
import { findHttpSinks } from "./messages/http.js";
import { withRelayedPosts } from "./messages/relays.js";
import { findSdkSinks } from "./messages/sdk.js";
import { filesWithChat, filesWithRouter, findChatSinks } from "./openai/find.js";
import { fromIds } from "./openai/reached.js";
import type { Finder } from "./sink.js";
import { filesWithUnsupported, findUnsupportedSinks } from "./unsupported/find.js";
import { findRelayedSinks, mayRelay } from "./unsupported/relayed.js";

const SDK_USE = new RegExp(`${SDK_CALL.source}|${SDK_ALIAS.source}`);
const SENDS = /await (?:fetch\(|axios)/;

/** In a test, a URL is nearly always that of a mock. */
function mayPost(raw: string, isTest: () => boolean): boolean {
  return ENDPOINT.test(raw) && /anthropic|\/v1\/messages/i.test(raw) && (!isTest() || SENDS.test(raw));
}

function byText(mayHaveSink: (raw: string, isTest: () => boolean) => boolean, find: Finder["find"]): Finder {
  return {
    among: (paths, project) => paths.filter((it) => mayHaveSink(project.workspace.raw(it), () => project.isTest(it))),
    find,
  };
}

export const FINDERS: readonly Finder[] = [
  fromIds(filesWithChat, findChatSinks),
  { among: (_, project) => filesWithRouter(project), find: findChatSinks },
  fromIds(filesMakingModels, findLangChainSinks),
  fromIds(filesWithUnsupported, findUnsupportedSinks),
  byText(mayRelay, findRelayedSinks),
  byText(mayQueryAgent, findAgentSinks),
  byText((raw) => SDK_USE.test(raw), withRelayedPosts(findSdkSinks)),
  byText(mayPost, withRelayedPosts(findHttpSinks)),
  byText((raw) => BEDROCK_CALL.test(raw), findBedrockSinks),
  byText((raw) => AI_SDK_CALL.test(raw) || AI_SDK_MODEL.test(raw), findAiSdkSinks),
];

/** For the files in which the others find nothing. */
export const LAST_RESORT: Finder = byText(
  (raw, isTest) => raw.includes(VERSION_HEADER) && !isTest(),
  withRelayedPosts(findPostsByHeader),
);
