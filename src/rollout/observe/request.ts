import { type Fields, fields, items, parseFields, text } from "./json.js";
import type { RequestFacts } from "./outcome.js";
import { toolsOfThread } from "./threads.js";

/** The Claude API behind any base URL, then Bedrock's InvokeModel and Vertex, which name the model in the path. */
const ROUTE =
  /^[^?#]*\/(?:messages\/?|models?\/(?!count-tokens:)([^?#]+)(?:\/invoke(-with-response-stream)?|:(?:streamR|r)awPredict))(?:[?#]|$)/;

/** Whether a request is worth reading. Its body has the last word. */
export function mayBeMessages(method: string, url: string): boolean {
  return method.toUpperCase() === "POST" && ROUTE.test(url);
}

function blocksOf(messages: Fields[], type: string): Fields[] {
  return messages.flatMap((message) => items(message.content)).filter((block) => block.type === type);
}

function lastTurn(messages: Fields[]): Pick<RequestFacts, "results" | "unanswered"> {
  const start = messages.findLastIndex((message) => message.role === "assistant");
  const turn = messages.slice(Math.max(start, 0));
  const answered = new Set(blocksOf(turn, "tool_result").map((block) => block.tool_use_id));
  return {
    results: answered.size,
    unanswered: blocksOf(turn, "tool_use").filter((block) => !answered.has(block.id)).length,
  };
}

function toolNames({ tools, thread }: Fields): string[] {
  const continued = text(fields(thread).previous_message_id);
  if (continued !== null && tools === undefined) return toolsOfThread(continued);
  return items(tools).map((tool) => text(tool.name ?? tool.mcp_server_name ?? tool.type) ?? "(unnamed)");
}

/** Undefined for another service's request to a similar path. */
export function describeRequest(url: string, json: string): RequestFacts | undefined {
  const body = parseFields(json);
  const [, modelInPath, streamInPath] = ROUTE.exec(url) ?? [];
  const model = modelInPath && body.anthropic_version ? decodeURIComponent(modelInPath) : text(body.model);
  if (model === null || !Array.isArray(body.messages)) return undefined;
  return {
    model,
    stream: body.stream === true || streamInPath !== undefined,
    thread: Boolean(body.thread),
    tools: toolNames(body),
    tool_choice: text(fields(body.tool_choice).type),
    ...(Boolean(fields(body.output_config).format ?? body.output_format) && { structured: true }),
    ...lastTurn(items(body.messages)),
  };
}
