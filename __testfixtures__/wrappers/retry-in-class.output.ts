import { client, labelTool, messages } from "../kit.js";

async function retry<T>(send: () => Promise<T>): Promise<T> {
  try {
    return await send();
  } catch {
    return send();
  }
}

class Labeller {
  private readonly model = "claude-sonnet-5-5";
  static readonly MAX_TOKENS = 700;

  async label() {
    const response = await retry(() =>
      client.messages.create({
        model: this.model,
        max_tokens: Labeller.MAX_TOKENS,
        system: "Respond by calling the set_label tool.",
        thinking: { type: "between_tools" },
        tools: [labelTool],
        tool_choice: { type: "auto" },
        messages,
      }),
    );
    const called = response.content.some((block) => block.type === "tool_use");
    if (!called || response.stop_reason === "max_tokens") {
      const why = JSON.stringify({ ...response, content: undefined });
      throw new Error(`No complete set_label call: ${why}`);
    }
    return response.content.find((block) => block.type === "tool_use")?.input;
  }
}

export const label = () => new Labeller().label();
