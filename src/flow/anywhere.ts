import { remember } from "../model/remember.js";
import type { ts } from "../syntax/compiler.js";
import type { Project } from "../syntax/project.js";
import { sourceOf } from "../syntax/source.js";
import { rootFrame, type Frame, type Pin } from "./frames.js";

const frames = new WeakMap<Project | Pin, Frame>();

/** The context of code whose caller is not known. */
export function anywhereIn(project: Project): Frame {
  return remember(frames, project, rootFrame);
}

export function anywhereAt(node: ts.Node): Frame {
  return anywhereIn(sourceOf(node).project);
}

/** As `anywhereAt`, but still as if an id had another text, if `frame` is. */
export function anywhereFrom({ root: { pin } }: Frame, node: ts.Node): Frame {
  return pin?.as === undefined ? anywhereAt(node) : remember(frames, pin, () => rootFrame({ pin }));
}
