import { client, messages } from "../kit.js";

export class Writer {
  draft() {
    return this.send(0.9, 2000);
  }

  title() {
    return this.send(0.2, 50);
  }

  private send(temperature: number, limit: number) {
    return client.messages.create({ model: "claude-sonnet-4-6", max_tokens: limit, temperature, messages });
  }
}
