import { openWorkspace } from "../../src/files/open.js";
import { Project } from "../../src/syntax/project.js";
import { Sandbox, type Files } from "../support/sandbox.js";

export function openProject(files: Files): { project: Project; sandbox: Sandbox } {
  const sandbox = new Sandbox(files);
  return { project: new Project(openWorkspace({ cwd: sandbox.root })), sandbox };
}
