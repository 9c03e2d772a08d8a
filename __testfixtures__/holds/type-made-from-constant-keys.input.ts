import { client, messages } from "../kit.js";

const TIERS = { deep: "claude-sonnet-4-6", quick: "claude-haiku-4-5" } as const;
type TierModel = (typeof TIERS)[keyof typeof TIERS];

export const QUEUE: Record<TierModel, string> = { [TIERS.deep]: "slow", [TIERS.quick]: "fast" };
export const SEATS: Record<TierModel, string> = { "claude-sonnet-4-6": "paid", "claude-haiku-4-5": "free" };

export const chat = () => client.messages.create({ model: TIERS.deep, max_tokens: 1024, messages });
