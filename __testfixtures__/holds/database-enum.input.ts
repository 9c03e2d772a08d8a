import { client, messages } from "../kit.js";

declare function pgEnum(name: string, values: string[]): unknown;

export const author = pgEnum("author", ["claude-sonnet-4-6", "person"]);

export const chat = () => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 1024, messages });
