/** What the other users of shared code ask for. It comes from their changes alone, so the order of drafting is free. */
import type { Change, ChangeOf, Key } from "../../dialects/change.js";
import { FIELDS } from "../../dialects/dialect.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import type { ts } from "../../syntax/compiler.js";
import type { Job } from "../job.js";

/** `first` counts what a request asks for; `any` also what it would settle for. */
export type Rank = "first" | "any";

const wishesByJob = new WeakMap<Job, Record<Rank, readonly Change[]>>();

function unfolded(changes: readonly Change[], rank: Rank): Change[] {
  return changes.flatMap((change) => {
    const next = change.kind === "set" ? (change.next ?? []) : [];
    const otherwise = rank === "any" && "otherwise" in change ? (change.otherwise ?? []) : [];
    return [change, ...unfolded([...next, ...otherwise], rank)];
  });
}

export function wishesOf<Kind extends Change["kind"]>(user: Job, kind: Kind, rank: Rank): ChangeOf<Kind>[] {
  if (!user.aim) return [];
  const wishes = remember(wishesByJob, user, () => ({
    first: unfolded(user.changes, "first"),
    any: unfolded(user.changes, "any"),
  }));
  return wishes[rank].filter((change): change is ChangeOf<Kind> => change.kind === kind);
}

export function nameOf({ path }: Key): string {
  return path.at(-1) ?? "";
}

/** Equal for changes that would write the same code. */
export function identityOf({ key, value }: ChangeOf<"set">): string {
  return `${key.path.join(".")}=${JSON.stringify(value, (_, member: unknown) => member ?? null)}`;
}

export function valuesOf(change: ChangeOf<"set" | "remove">): readonly Value[] {
  const { key, only } = change;
  const later = change.kind === "remove" ? (change.later ?? []) : [];
  return only ?? [...membersOf(key.of, ...key.path), ...later];
}

export function passesThrough(value: Value, node: ts.Node): boolean {
  return value.node === node || value.slots.some((slot) => slot.node === node);
}

/** Whether a change of the user's covers what it sends through `node`. */
export function covers(change: ChangeOf<"set" | "remove">, node: ts.Node): boolean {
  return valuesOf(change).some((value) => passesThrough(value, node));
}

/** The user's own values of a key. Undefined for a key that is none of its fields, where they are not known. */
export function valuesFor({ request }: Job, { path }: Key): Value[] | undefined {
  const field = FIELDS.find((it) => request.keyOf(it).path.join() === path.join());
  return field && request.field(field);
}

/** Whether the user may send something under `key` through `node`. */
export function sendsThrough(user: Job, key: Key, node: ts.Node): boolean {
  return valuesFor(user, key)?.some((value) => !isNullish(value) && passesThrough(value, node)) ?? true;
}

export function isOtherProviders({ request }: Job): boolean {
  return request.isOtherProviders;
}
