/** A request that continues a server-held thread carries no tools: they are those of the reply that it continues. */

const MOST_REPLIES = 10_000;

/** Stands for the tools of a thread that began in another process, or too long ago. */
const UNKNOWN_TOOLS = "(held by the thread)";

const toolsByReply = new Map<string, string[]>();

export function rememberTools(reply: string, tools: string[]): void {
  toolsByReply.set(reply, [...tools]);
  const [oldest = ""] = toolsByReply.keys();
  if (toolsByReply.size > MOST_REPLIES) toolsByReply.delete(oldest);
}

export function toolsOfThread(reply: string): string[] {
  return [...(toolsByReply.get(reply) ?? [UNKNOWN_TOOLS])];
}
