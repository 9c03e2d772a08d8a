import { client, messages } from "../kit.js";

const TIERS = { deep: "claude-sonnet-5-5", quick: "claude-haiku-4-5" } as const;
type TierModel = (typeof TIERS)[keyof typeof TIERS] | "claude-sonnet-4-6";

const INPUT_PRICE: Record<TierModel, number> = {
  "claude-sonnet-5-5": 2,
  "claude-sonnet-4-6": 3,
  "claude-haiku-4-5": 1,
};

export async function run() {
  await client.messages.create({
    model: TIERS.deep,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return INPUT_PRICE[TIERS.deep] > 0;
}
