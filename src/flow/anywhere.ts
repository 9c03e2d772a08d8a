import { remember } from "../model/remember.js";
import type { ts } from "../syntax/compiler.js";
import type { Project } from "../syntax/project.js";
import { sourceOf } from "../syntax/source.js";
import { rootFrame, type Frame } from "./values.js";

const frames = new WeakMap<Project, Frame>();

/** The context of code whose caller is not known. */
export function anywhereIn(project: Project): Frame {
  return remember(frames, project, rootFrame);
}

export function anywhereAt(node: ts.Node): Frame {
  return anywhereIn(sourceOf(node).project);
}
