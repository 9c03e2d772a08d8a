import { ANTHROPIC_FROM, ANTHROPIC_UPGRADE } from "../../claude/versions/langchain.js";
import { isAtLeast, type Upgrade } from "../../claude/versions/lines.js";
import type { ts } from "../../syntax/compiler.js";
import type { Change } from "../change.js";
import type { Call } from "../dialect.js";
import { planVersion } from "../frameworks/dependency.js";
import { holdOf } from "../hold.js";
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

/** Raises the package to `first` or later where that is needed and allowed; else holds, with `problem` as the reason. */
export function upgradeTo(upgrade: Upgrade, first: string, at: ts.Node, problem: string): Change[] {
  const { version, changes } = planVersion(upgrade, at, [first]);
  if (isAtLeast(version, first)) return changes;
  const facts = { name: upgrade.package, version: version ?? "", problem, to: first };
  return [{ kind: "hold", hold: holdOf("langchain-upgrade", at, facts) }];
}

export function upgradeFor(
  context: Context,
  feature: keyof typeof ANTHROPIC_FROM,
  at: ts.Node,
  problem: string,
): Change[] {
  return has(context, feature) ? [] : upgradeTo(ANTHROPIC_UPGRADE, ANTHROPIC_FROM[feature], at, problem);
}
