/** Which value in a configuration file a request reads its model from, going by the names of the keys. */
import { basename, dirname } from "node:path";
import { configFiles, formatOf, isPrivate } from "../../files/config/files.js";
import { ConfigFile, type Setting } from "../../files/config/setting.js";
import type { Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ENVIRONMENT_WORD, isOpenEnded, variablesBehind } from "../../requests/ids/configured.js";
import type { Request } from "../../requests/request.js";
import type { ts } from "../../syntax/compiler.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import { mentioningFiles, namesToLoad, type Mention, type MentioningFile } from "./mentions.js";
import { distanceTo } from "./reach.js";

export interface Stored extends Setting {
  mention: Mention;
  file: MentioningFile;
  config: ConfigFile;
}

/** How the code spells the way to a model that is known only at run time. */
export interface Wanted {
  /** Environment variables. */
  variables: Set<string>;
  /** All names, by `nameKey`. */
  names: Set<string>;
  files: Set<string>;
  /** It can also come from somewhere that no name tells, such as a request's body or a database. */
  isOpen: boolean;
}

/** Longer code is a function or a table, not the way to one value. */
const MAX_EXPRESSION = 200;
const SETTINGS_FILE = /(?:^|\/)(?:configs?|settings)(?:\/|\.\w+$)/;
export const VARIABLE = /^[A-Z][A-Z\d_]+$/;

const storedByProject = new WeakMap<Project, Stored[]>();
const wantedByRequest = new WeakMap<Request, Wanted>();

/** `BEDROCK_MODEL_ID`, `bedrock-model-id` and `BedrockModelId` are one name. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}

export function storedIds(project: Project): Stored[] {
  return remember(storedByProject, project, () =>
    mentioningFiles(project).flatMap((file) => {
      if (!file.format || file.format === "markup" || file.format === "snapshot") return [];
      const config = new ConfigFile(file.format, file.text);
      return file.mentions.map((mention) => ({
        ...config.settingAt(mention.offset, mention.end),
        mention,
        file,
        config,
      }));
    }),
  );
}

function wayTo({ node, slots }: Value): ts.Node[] {
  return [node, ...slots.map(({ value }) => value)];
}

/** The words in the code that leads to values which are known only at run time. */
export function wordsIn(values: readonly Value[]): string[] {
  const nodes = values.flatMap(wayTo).filter((node) => node.getWidth() <= MAX_EXPRESSION);
  return nodes.flatMap((node) => node.getText().match(/[A-Za-z_][\w-]*/g) ?? []);
}

export function wantedBy(request: Request): Wanted {
  return remember(wantedByRequest, request, () => {
    const nodes = request.runtimeIds.flatMap(wayTo);
    // An id that comes in by a spread is stored under the body's own key.
    const isSpread = request.runtimeIds.some(({ slots }) => slots.length === 0);
    const words = [...wordsIn(request.runtimeIds), ...(isSpread ? ["model"] : [])];
    const configured = wordsIn(request.runtimeIds.flatMap(variablesBehind));
    return {
      variables: new Set([...words, ...configured].filter((word) => VARIABLE.test(word))),
      names: new Set(words.map(nameKey)),
      files: new Set(nodes.map((node) => sourceOf(node).path)),
      isOpen: isOpenEnded(request.runtimeIds),
    };
  });
}

export function reads(project: Project, request: Request, stored: Stored): boolean {
  const { variables, names, files } = wantedBy(request);
  const name = stored.keys.at(-1);
  if (name === undefined || names.size === 0) return false;
  if ([...variables].some((variable) => feeds(project, stored, variable))) return true;
  const isNamed = [name, ...(stored.aliases ?? [])].some((it) => names.has(nameKey(it)));
  return isNamed && loadersOf(project, stored).some((loader) => areNear(project, loader, files));
}

/** Whether the code loads the file as its settings, far from a request that reads a key of that name. */
export function mayBeHanded(project: Project, request: Request, stored: Stored): boolean {
  const isSettings = SETTINGS_FILE.test(project.workspace.relative(stored.file.path));
  const isNamed = wantedBy(request).names.has(nameKey(stored.keys.at(-1) ?? ""));
  return isSettings && isNamed && loadersOf(project, stored).some((loader) => !project.isTest(loader));
}

/** Whether the setting is the variable itself, or an input that infrastructure code hands to it. */
function feeds({ workspace }: Project, { keys, file }: Stored, variable: string): boolean {
  const name = keys.at(-1) ?? "";
  if (name === variable) return true;
  const isInfrastructure = file.format === "script" || file.format === "yaml";
  if (!isInfrastructure || !/^[\w-]+$/.test(name)) return false;
  const handsOn = new RegExp(
    String.raw`\b${variable}["']?\s*(?:[Vv]alue\s*)?[:=]\s*(?:\$\{\{ *)?\S*(?:[.:{$]|!Ref +)${name}\b`,
  );
  const isBeside = (path: string): boolean => dirname(path) === dirname(file.path) && formatOf(path) === file.format;
  return configFiles(workspace).some((path) => isBeside(path) && handsOn.test(workspace.raw(path)));
}

const LOADS_CONFIG_FOLDER = /(?:from|require\()\s*["']config["']|\}\.(?:json|ya?ml|toml)`/;

/** The code that names the file, or that loads the `config` package, which reads `config/*` by itself. */
function loadersOf({ search }: Project, { file }: Stored): string[] {
  if (file.format === "env") return [];
  // GitHub hands an action the defaults of its inputs.
  if (/^action\.ya?ml$/.test(basename(file.path))) return [...search.filesWith("getInput(")];
  const isByConvention = basename(dirname(file.path)) === "config";
  return [
    ...namesToLoad(file.path).flatMap((name) => search.filesWith(name)),
    ...(isByConvention ? search.filesMatching(LOADS_CONFIG_FOLDER) : []),
  ];
}

function areNear(project: Project, loader: string, files: ReadonlySet<string>): boolean {
  const isImported = [...files].some((file) => distanceTo(project, file, [loader]) < Infinity);
  return isImported || distanceTo(project, loader, files) < Infinity;
}

function trackedValuesFor(project: Project, request: Request): Stored[] {
  if (request.runtimeIds.length === 0) return [];
  return storedIds(project).filter(
    (it) => it.role === "value" && !isPrivate(project.workspace, it.file.path) && reads(project, request, it),
  );
}

/** Whether the model is a key of a tracked file, so that no deployed value is left to set. */
export function isReadFromTrackedFile(project: Project, request: Request): boolean {
  const sources = [...request.runtimeIds, ...request.runtimeIds.flatMap(variablesBehind)];
  const isFromEnvironment = sources.some(({ node }) => ENVIRONMENT_WORD.test(node.getText()));
  const values = isFromEnvironment ? [] : trackedValuesFor(project, request);
  // A sample of the environment is not what is deployed.
  return values.length > 0 && values.every(({ file }) => file.format !== "env");
}
