/** The files besides code that can set a model: configuration, infrastructure, scripts and markup. */
import { basename } from "node:path";
import type { Workspace } from "../workspace.js";

export type Format = "json" | "yaml" | "toml" | "env" | "script" | "markup" | "snapshot";

/** The first that matches a file's name counts. */
const FORMATS: [name: RegExp, format: Format][] = [
  [/^\.env|^\.dev\.vars|\.env(?:\.(?:example|sample|template))?$|^env\.(?:example|sample|template)$/, "env"],
  [/\.json[c5]?$/, "json"],
  [/\.ya?ml$/, "yaml"],
  [/\.toml$/, "toml"],
  [/\.(?:tf|tfvars|hcl|bicep|sh|bash|ps1|sql|prisma|ini|conf|properties|service)$/, "script"],
  [/^(?:Dockerfile|Containerfile|Makefile|Procfile)|\.[Dd]ockerfile$/, "script"],
  [/\.(?:html?|ejs|hbs|njk|pug)$/, "markup"],
  [/\.snap$/, "snapshot"],
];
const SAMPLE = /\b(?:example|sample|template|dist|defaults)\b/;
const NAMES_MODEL = /claude-(?:\d|[a-z]+-\d)/;

export function formatOf(path: string): Format | undefined {
  const name = basename(path);
  return FORMATS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Whether the file may hold secrets or is someone's own, so that it is neither written nor quoted. */
export function isPrivate(workspace: Workspace, path: string): boolean {
  const holdsSecrets = formatOf(path) === "env" && !SAMPLE.test(basename(path));
  return holdsSecrets || !workspace.isTracked(path);
}

/** The files of a known format, without code. */
export function configFiles(workspace: Workspace): string[] {
  const all = new Set([...workspace.configs, ...workspace.others, ...workspace.ignoredEnvFiles]);
  return [...all].filter((path) => formatOf(path) !== undefined);
}

export function namesModel(workspace: Workspace, path: string): boolean {
  return NAMES_MODEL.test(workspace.raw(path));
}

export function namesModelOutsideCode(workspace: Workspace): boolean {
  return configFiles(workspace).some((path) => namesModel(workspace, path));
}
