/** Taking a key out must not bring back one that it overrode, as in `{ ...DEFAULTS, temperature: 0 }`. */
import type { Edit } from "../../edits/edit.js";
import { removeSlot } from "../../edits/typed.js";
import { isNullish, type Slot } from "../../flow/values.js";
import type { ts } from "../../syntax/compiler.js";

/** The edits that take out all that `slots` hide; undefined if some of it has to stay. */
export function clearedBeneath(slots: readonly Slot[], isNeeded: (slot: Slot) => boolean): Edit[] | undefined {
  const hidden = new Map<ts.Node, Slot>(slots.map((slot) => [slot.node, slot]));
  const own = hidden.size;
  for (const { hides } of hidden.values()) {
    // Keys that cannot be seen are for the Body proof to judge.
    const written = (hides?.() ?? []).filter((it) => !isNullish(it)).flatMap((it) => it.slots.slice(0, 1));
    for (const it of written) if (!hidden.has(it.node)) hidden.set(it.node, it);
  }
  const edits = [...hidden.values()].slice(own).map((it) => (isNeeded(it) ? undefined : removeSlot(it)));
  return edits.every((it) => it !== undefined) ? edits.flat() : undefined;
}
