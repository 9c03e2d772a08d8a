import fs from "node:fs";
import { openWorkspace } from "../../src/files/open.js";
import { Project } from "../../src/syntax/project.js";
import { Sandbox, type Files } from "../support/sandbox.js";

export function openProject(
  files: Files,
  links: [name: string, target: string][] = [],
): { project: Project; sandbox: Sandbox } {
  const sandbox = new Sandbox(files);
  for (const [name, target] of links) fs.symlinkSync(target, sandbox.path(name));
  return { project: new Project(openWorkspace({ cwd: sandbox.root })), sandbox };
}
