import type { ts } from "../syntax/compiler.js";
import { enclosingFunction, returnedExpressions, type FunctionNode } from "../syntax/nodes.js";
import { MAX_CALL_DEPTH } from "./calls.js";
import { Frame } from "./frames.js";

const CALLS_FOLLOWED = 3;

/** A frame that looks a few calls down and never for callers. A tool call's data reaches most of an application. */
export function nearby(): Frame {
  return new Frame({ stopsAt: () => true }, MAX_CALL_DEPTH - CALLS_FOLLOWED);
}

/** The function that returns `node`: where a search that does not go to callers ends. */
export function returnerOf(node: ts.Node): FunctionNode | undefined {
  const fn = enclosingFunction(node);
  return fn && returnedExpressions(fn).some((returned) => returned === node) ? fn : undefined;
}
