/** What the rules, together, ask of one request, before any question of where to edit. */
import type { Change } from "../dialects/change.js";
import type { Hold } from "../dialects/hold.js";
import { NO_NEEDS, type Intent } from "../dialects/intent.js";
import type { Options } from "../model/result.js";
import type { Request } from "../requests/request.js";
import { targetOf } from "../requests/target.js";
import { RULES } from "../rules/index.js";

export interface Work {
  intent: Intent;
  /** What the request needs besides its id, in its dialect's spelling. */
  changes: readonly Change[];
  holds: readonly Hold[];
}

/** Undefined if the request is not selected, not on a known Claude model, or fine as it is. */
export function workFor(request: Request, options: Options): Work | undefined {
  const target = targetOf(request, options);
  if (!target) return undefined;
  const rulings = RULES.flatMap(({ run }) => run?.(request, target) ?? []);
  const intent = rulings.reduce<Intent>((all, { needs }) => ({ ...all, ...needs }), { ...target, ...NO_NEEDS });
  // The entry that a picker gains needs what a moved id does.
  const written = request.dialect.framework?.write(request, { ...intent, newId: intent.newId ?? intent.addedId });
  const changes = [...(written ?? []), ...rulings.flatMap((it) => it.changes ?? [])];
  const holds = rulings.flatMap((it) => it.holds ?? []);
  return holds.length === 0 && isFineAsItIs(request, intent, changes) ? undefined : { intent, changes, holds };
}

function isFineAsItIs({ model, dialect }: Request, intent: Intent, changes: readonly Change[]): boolean {
  const isFirstStep = intent.keepsModel && model !== undefined && intent.goal !== model;
  if (isFirstStep || (intent.newId ?? intent.addedId) !== undefined) return false;
  if (intent.namesOldModel || (intent.unforce && !dialect.framework)) return false;
  return changes.every(({ kind }) => kind === "note" || kind === "effect");
}
