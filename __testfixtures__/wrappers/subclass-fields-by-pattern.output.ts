import { client, messages } from "../kit.js";

class Chat {
  protected model = "claude-sonnet-5-5";
  protected extra: { temperature?: number } = {};

  async send() {
    const { model, extra } = this;
    const response = await client.messages.create({
      model,
      max_tokens: 1024,
      thinking: { type: "between_tools" },
      messages,
      ...extra,
    });
    return response.stop_reason;
  }
}

class Exact extends Chat {
  protected override extra = {};
}

export const run = async () => [await new Chat().send(), await new Exact().send()];
