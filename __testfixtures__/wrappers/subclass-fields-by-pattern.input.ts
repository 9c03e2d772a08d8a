// fixture: { "sdk": "0.137.0" }
import { client, messages } from "../kit.js";

class Chat {
  protected model = "claude-sonnet-4-6";
  protected extra: { temperature?: number } = {};

  async send() {
    const { model, extra } = this;
    const response = await client.messages.create({ model, max_tokens: 1024, messages, ...extra });
    return response.stop_reason;
  }
}

class Exact extends Chat {
  protected override extra = { temperature: 0 };
}

export const run = async () => [await new Chat().send(), await new Exact().send()];
