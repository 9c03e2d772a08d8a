import { isAtLeast } from "../../claude/versions/lines.js";
import { ANTHROPIC_FROM } from "../../claude/versions/langchain.js";
import type { Call } from "../dialect.js";
import type { Intent } from "../intent.js";
import type { Maker } from "./maker.js";
import type { Uses } from "./uses.js";

/** One model that is being migrated. */
export interface Context {
  maker: Maker;
  call: Call;
  intent: Intent;
  uses: Uses;
  /** Of `@langchain/anthropic`. */
  version: string | undefined;
  /** The id of the model that it must suit, for messages. */
  target: string;
}

/** The other classes have none of `ChatAnthropic`'s old defaults, and count as its latest version. */
export function has({ version }: Context, feature: keyof typeof ANTHROPIC_FROM): boolean {
  return isAtLeast(version, ANTHROPIC_FROM[feature]);
}
