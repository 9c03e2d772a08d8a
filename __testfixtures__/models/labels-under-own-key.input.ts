import { client, messages } from "../kit.js";

const IDS = { smart: "claude-sonnet-4-6", cheap: "claude-haiku-4-5" };

export const MENU = [
  { id: "smart", name: "Claude Sonnet 4.6", description: "For hard questions" },
  { id: "cheap", name: "Claude Haiku 4.5", description: "Faster than Sonnet 4.6" },
];
export const BADGES = { smart: "Powered by Sonnet 4.6", cheap: "Powered by Haiku 4.5" };

export const chat = () => client.messages.create({ model: IDS.smart, max_tokens: 1024, messages });
