/** Text tests that pick the few files worth parsing. They run on raw bytes, before the compiler is loaded. */
import type { Workspace } from "../files/workspace.js";

/** A cast may stand around `client.messages`. */
export const SDK_CALL =
  /messages!?(?:(?: as [^()\n]{1,200})?\)!?)?\s*\??\.\s*(?:create|stream|parse|countTokens|toolRunner|batches)\b/;
const MESSAGES_OF_CLIENT = /(?:[Cc]lient|nthropic(?:\([^()]*\))?|[Cc]laude|[Ss]dk|beta)(?: as \w+\))?[?!]?\.messages/;
/** A method is bound or picked by a key, or nothing is called on it. */
const KEPT = /\.\w+\.bind\b|\[| as\b|\s*[;,)}\r\n]\s*[^.\s]/;
const DESTRUCTURED = /\{ ?messages: \w+ ?\} = /;
/** `client.messages`, or a method of it, is kept for later. */
export const SDK_ALIAS = new RegExp(`${MESSAGES_OF_CLIENT.source}(?:${KEPT.source})|${DESTRUCTURED.source}`);
/** The end of the Messages URL, as opposed to that of an import. */
export const ENDPOINT = /\/messages(?:\/count_tokens)?["'`?](?<!from ["'][^"'\n]*["'])|[rR]awPredict/;
export const BEDROCK_CALL = /\b(?:InvokeModel(?:WithResponseStream)?|Converse(?:Stream)?)Command\b|\bBedrockRuntime\(/;
/** A call or an agent of the AI SDK or Mastra, whose model can come from another file. */
export const AI_SDK_CALL =
  /\b(?:generate|stream)(?:Text|Object|UI)\b|ToolLoopAgent|Experimental_Agent|@mastra\/core|[aA]gent\w*\s*\??\.(?:generate|stream|network)|\b(?:modelSettings|structuredOutput)\b/;
/** A provider of the AI SDK is imported, or one that is made elsewhere is given a Claude id. */
export const AI_SDK_MODEL =
  /@ai-sdk\/(?:anthropic|amazon-bedrock|google-vertex|gateway)|ai-sdk-provider|\w\(\s*["'`][\w./]*claude-/;

/** Without one of these words a file has no request and no reader of a reply. One pass finds them all. */
const CLUE =
  /[Cc]laude|nthropic|CLAUDE|ANTHROPIC|tool_(?:choice|use|result)|toolChoice|Converse|InvokeModel|BedrockRuntime|TODO\(tool-migrate/;

/** The source files that may have to do with Claude. Their callers and imports are found from them. */
export function findCandidates(workspace: Workspace): string[] {
  const hasClue = (path: string): boolean => {
    const raw = workspace.raw(path);
    return CLUE.test(raw) || SDK_CALL.test(raw) || !workspace.isSearchable(path);
  };
  const found = new Set(workspace.sources.filter(hasClue));
  // A framework's call need not name Claude, but then another file does.
  return found.size > 0 ? workspace.sources.filter((it) => found.has(it) || AI_SDK_CALL.test(workspace.raw(it))) : [];
}
