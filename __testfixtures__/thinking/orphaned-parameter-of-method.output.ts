import { client, messages } from "../kit.js";

export class Writer {
  draft() {
    return this.send(2000);
  }

  title() {
    return this.send(50);
  }

  private send(limit: number) {
    return client.messages.create({
      model: "claude-sonnet-5-5",
      max_tokens: limit,
      thinking: { type: "between_tools" },
      messages,
    });
  }
}
