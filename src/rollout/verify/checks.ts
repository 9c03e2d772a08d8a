/** Decides what is sent for each request, and why some cannot be checked. */
import { PLATFORM_NAMES } from "../../claude/platforms.js";
import { remember } from "../../model/remember.js";
import type { RequestRecord } from "../../model/result.js";
import { type Fields, fields, items, text } from "../observe/json.js";

export const PLACEHOLDER = "Hello.";

/** The settings in the SDK's `MessageCountTokensParams`. The endpoint has no place for the others. */
const COUNTED = new Set([
  "model",
  "tools",
  "tool_choice",
  "thinking",
  "output_config",
  "output_format",
  "cache_control",
  "speed",
  "betas",
  "billing_policy",
  "compaction",
  "context_management",
  "resumption",
]);

/** The token-counting guide lists these as rejected there, although the Messages API takes them. */
const SERVER_TOOL = /^(web_search|web_fetch|code_execution|tool_search|mcp_toolset)/;

/** The Anthropic SDK and plain HTTP, as opposed to frameworks and gateways' clients. */
const SENDS_BODY_AS_WRITTEN = /\bmessages\.|^(?:fetch|axios)$/;

/** One body to send, for all the requests that share it. */
export interface Check {
  body: Fields;
  requests: RequestRecord[];
}

interface Checklist {
  checks: Check[];
  /** By reason. */
  unchecked: Map<string, RequestRecord[]>;
  /** The names of settings that checked requests have and the endpoint does not take. */
  omitted: string[];
}

function obstacle({ state, platform, transport, settings }: RequestRecord): string | undefined {
  if (state === "ignored") return "under an ignore comment";
  if (platform !== "anthropic") return `sent to ${PLATFORM_NAMES[platform]}, whose rules and credentials differ`;
  if (!settings && !SENDS_BODY_AS_WRITTEN.test(transport)) {
    return `sent through ${transport}, which builds the body at run time`;
  }
  if (!settings) return "settings known only at run time";
  if (settings.mcp_servers || items(settings.tools).some((tool) => SERVER_TOOL.test(text(tool.type) ?? ""))) {
    return "server tools or MCP servers, which the token-counting endpoint does not take";
  }
  return undefined;
}

export function checklist(requests: readonly RequestRecord[]): Checklist {
  const checks = new Map<string, Check>();
  const unchecked = new Map<string, RequestRecord[]>();
  const omitted = new Set<string>();
  for (const request of requests) {
    const reason = obstacle(request);
    if (reason) {
      remember(unchecked, reason, () => []).push(request);
      continue;
    }
    const settings = fields(request.settings);
    const body: Fields = {};
    // Sorted, so that the order in which they were written makes no second check.
    for (const name of Object.keys(settings).sort()) {
      if (COUNTED.has(name)) body[name] = settings[name];
      else omitted.add(name);
    }
    remember(checks, JSON.stringify(body), (): Check => ({ body, requests: [] })).requests.push(request);
  }
  return { checks: [...checks.values()], unchecked, omitted: [...omitted].sort() };
}
