import type { ts } from "../syntax/compiler.js";

export type BlockType = "text" | "tool_use";
export type Wanted = BlockType | "any call" | "not thinking";

/** A thinking block, or text ahead of a call that was forced. */
export type Addition = "thinking" | "prose";

/** Stands for any text that the model wrote. */
export const SOME_TEXT = "…";

/** How the blocks of a reply, and the events that carry them, are spelled. */
export interface Blocks {
  /** The member that names a block's kind. Without one, a block is told by its only key. */
  typeKey?: "type";
  /** The member of a block that holds its call, unless the block is the call itself. */
  callKey?: string;
  thinkingKey: string;
  /** The member of an event that holds a piece of a block. */
  deltaKey: string;
  /** Code that is true if the variable `block` is of that kind, and calls the tool whose `name` is given as code. */
  test(block: string, wanted: Wanted, at: ts.Node, name?: string): string;
  /** The members that such a test reads, as the inside of a type. */
  membersTested(wanted: Wanted, readsName: boolean): string;
  /** The members of a reply that a guard reads, as the lines of a type. */
  replyMembers: readonly string[];
  guardName: string;
  sample(addition: Addition): Record<string, unknown>;
  /** The events that carry the sample as a reply's first block. */
  sampleEvents(addition: Addition): Record<string, unknown>[];
}
