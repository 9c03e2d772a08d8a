import { client, messages } from "../kit.js";

const TIERS = { deep: "claude-sonnet-4-6", quick: "claude-haiku-4-5" } as const;
// TODO(tool-migrate): not migrated. Use the constant wherever this type's claude-sonnet-4-6 is written out, and run again.
type TierModel = (typeof TIERS)[keyof typeof TIERS];

export const QUEUE: Record<TierModel, string> = { [TIERS.deep]: "slow", [TIERS.quick]: "fast" };
export const SEATS: Record<TierModel, string> = { "claude-sonnet-4-6": "paid", "claude-haiku-4-5": "free" };

export const chat = () => client.messages.create({ model: TIERS.deep, max_tokens: 1024, messages });
