import { remember } from "../model/remember.js";
import type { ts } from "../syntax/compiler.js";
import type { Project } from "../syntax/project.js";
import { sourceOf } from "../syntax/source.js";
import { Frame, type Pin } from "./frames.js";

const frames = new WeakMap<Project | Pin, Frame>();

/** The context of code whose caller is not known. */
export function anywhereIn(project: Project): Frame {
  return remember(frames, project, () => new Frame());
}

export function anywhereAt(node: ts.Node): Frame {
  return anywhereIn(sourceOf(node).project);
}

const localFrames = new WeakMap<Project, Frame>();

/** As `anywhereAt`, but a parameter that no call on the chain gives is unknown. */
export function withoutCallersAt(node: ts.Node): Frame {
  return remember(localFrames, sourceOf(node).project, () => new Frame({ stopsAt: () => true }));
}

/** As `anywhereAt`, but still as if an id had another text, if `frame` is. */
export function anywhereFrom({ root: { pin } }: Frame, node: ts.Node): Frame {
  return pin?.as === undefined ? anywhereAt(node) : remember(frames, pin, () => new Frame({ pin }));
}
