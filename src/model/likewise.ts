/** Messages that differ only in the models that they name are one message to a reader. */
import { firstFew } from "./first-few.js";

const MODEL_ID = /[\w.:/-]*claude-[\w.:@-]*\w/g;
const MOST_NAMED = 6;

export function withoutIds(message: string): string {
  return message.replace(MODEL_ID, "\0");
}

/** What to append to the first of such messages so that it stands for all: the id by which each other one differs. */
export function likewise(messages: readonly string[]): string {
  const [named = [], ...others] = [...new Set(messages)].map((message): string[] => message.match(MODEL_ID) ?? []);
  const ids = new Set(others.flatMap((own) => own.find((id) => !named.includes(id)) ?? []));
  return ids.size > 0 ? ` The same goes for ${firstFew([...ids], MOST_NAMED)}.` : "";
}
