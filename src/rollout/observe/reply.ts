import { findModel } from "../../claude/models.js";
import { type Fields, fields, items, text } from "./json.js";
import type { ReplyFacts, Tokens } from "./outcome.js";

const CALLS = new Set<unknown>(["tool_use", "server_tool_use", "mcp_tool_use"]);

const USAGE_FIELDS = [
  ["input", "input_tokens"],
  ["output", "output_tokens"],
  ["cache_read", "cache_read_input_tokens"],
  ["cache_write", "cache_creation_input_tokens"],
] as const;

/** An alias, a dated id and a deployment's name can all be one model, so only two known ids can differ. */
function isAnotherModel(asked: string, answered: string): boolean {
  const [first, second] = [findModel(asked), findModel(answered)];
  return first !== undefined && second !== undefined && first !== second;
}

/** Gathers what is logged of a reply from its events, and keeps none of its content. */
export class Reply {
  /** The last event has come. */
  stopped = false;
  id: string | null = null;
  #model: string | null = null;
  #blocks: { type: string; name: string }[] = [];
  #stop: Fields = {};
  #fallback = false;
  #error: string | null = null;
  #tokens: Tokens | null = null;

  add(event: Fields): void {
    switch (event.type) {
      case "message_start": {
        const message = fields(event.message);
        this.id = text(message.id);
        this.#model = text(message.model);
        for (const block of items(message.content)) this.#addBlock(block);
        return this.#update(message, fields(message.usage));
      }
      case "content_block_start":
        return this.#addBlock(fields(event.content_block));
      case "content_block_stop":
        if (event.incomplete === true) this.#blocks.pop();
        return;
      case "message_delta":
        return this.#update(fields(event.delta), fields(event.usage));
      case "error":
        this.#error = text(fields(event.error).type) ?? "error";
        this.stopped = true;
        return;
      case "message_stop":
        this.stopped = true;
    }
  }

  facts(asked: string): ReplyFacts {
    const blocks = this.#blocks.map((block) => block.type);
    const standing = this.#blocks.slice(blocks.lastIndexOf("fallback") + 1);
    return {
      answered_by: this.#model,
      called: standing.filter((block) => CALLS.has(block.type)).map((block) => block.name),
      blocks,
      stop_reason: text(this.#stop.reason),
      refusal_category: text(this.#stop.category),
      fallback: this.#fallback || isAnotherModel(asked, this.#model ?? asked),
      error: this.#error,
      tokens: this.#tokens,
    };
  }

  #addBlock(block: Fields): void {
    this.#blocks.push({ type: text(block.type) ?? "unknown", name: text(block.name) ?? "(unnamed)" });
    if (block.type !== "fallback") return;
    this.#fallback = true;
    this.#model = text(fields(block.to).model) ?? this.#model;
  }

  /** Usage figures are running totals, left out where they have not changed. */
  #update(stop: Fields, usage: Fields): void {
    this.#stop = { reason: stop.stop_reason, category: fields(stop.stop_details).category };
    this.#fallback ||= items(usage.iterations).some((iteration) => iteration.type === "fallback_message");
    for (const [ours, theirs] of USAGE_FIELDS) {
      const count = usage[theirs];
      if (typeof count !== "number") continue;
      this.#tokens ??= { input: 0, output: 0, cache_read: 0, cache_write: 0 };
      this.#tokens[ours] = count;
    }
  }
}
