/** What a migration can add to a reply, as data to try the author's code on. */
import type { Addition } from "../../dialects/blocks.js";
import type { Dialect } from "../../dialects/dialect.js";
import type { ts } from "../../syntax/compiler.js";
import { mentionsString } from "../../syntax/nodes.js";

export type { Addition };

export interface Specimen {
  addition: Addition;
  value: Record<string, unknown>;
  /** A block of a whole reply, a stream's event, or the part of an event that lies under `key` of `whole`. */
  role: "block" | "event" | "part";
  key?: string;
  whole?: Specimen;
}

export const ADDITION_NAMES: Record<Addition, string> = {
  thinking: "a thinking block",
  prose: "text before the call",
};

export function blockSpecimen(addition: Addition, { blocks }: Dialect): Specimen {
  return { addition, role: "block", value: blocks.sample(addition) };
}

/** The events that carry the added block, which comes first. */
export function eventSpecimens(addition: Addition, { blocks }: Dialect): Specimen[] {
  return blocks.sampleEvents(addition).map((value) => ({ addition, role: "event", value }));
}

/** The objects directly inside an event. */
export function partsOf(whole: Specimen): (Specimen & { key: string })[] {
  const { addition, value, role } = whole;
  const inner = role === "block" ? [] : Object.entries(value).filter(([, part]) => typeof part === "object");
  return inner.map(([key, part]) => ({ addition, role: "part", key, whole, value: part as Specimen["value"] }));
}

/** The keys of the blocks and deltas that readers were written for. */
const KNOWN_KEYS = ["text", "input", "name", "id", "partial_json", "toolUse"];

export function keysMissingFrom({ value, role }: Specimen): string[] {
  return role === "event" ? [] : KNOWN_KEYS.filter((key) => !(key in value));
}

/** Its `type`, or the one key that tells it apart. */
export function kindOf({ value }: Specimen): string {
  return typeof value.type === "string" ? value.type : (Object.keys(value)[0] ?? "");
}

/** Whether the code has a branch or a test for the specimen's kind. */
export function isNamedIn(code: ts.Node, specimen: Specimen): boolean {
  const kind = kindOf(specimen);
  return "type" in specimen.value ? mentionsString(code, kind) : code.getText().includes(kind);
}
