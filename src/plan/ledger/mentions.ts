/** Every place where the project's text spells a Claude model id. */
import { basename, dirname } from "node:path";
import { MODEL_ID, modelIn } from "../../claude/model-names.js";
import { findMisdated, findModel, type Model } from "../../claude/models.js";
import { partsOf } from "../../claude/spelling.js";
import { isGenerated } from "../../files/classify.js";
import { configFiles, formatOf, namesModel, type Format } from "../../files/config/files.js";
import { lineAfter, lineBefore } from "../../files/mentions.js";
import { remember } from "../../model/remember.js";
import type { Spot } from "../../model/spot.js";
import type { Project } from "../../syntax/project.js";

/** `offset` and `end` are those of `id`. */
export interface Mention extends Spot {
  end: number;
  /** With the prefix of its platform or router. */
  id: string;
  /** The model that it stands for, even with a made-up date. */
  model: Model | undefined;
  exists: boolean;
}

export interface MentioningFile {
  path: string;
  text: string;
  /** Undefined for code. */
  format: Format | undefined;
  mentions: Mention[];
}

/** Code that also holds markup. */
export const MARKUP = /\.(?:vue|svelte|astro|html?)$/;

const ANY_ID = new RegExp(String.raw`${MODEL_ID.source}|\bclaude-(?:instant-1|2)(?:\.\d)?(?![\w.-])`, "g");
const FRONT_MATTER = /^\W{0,3}---\r?\n[^]*?\n---/;
const PROMPT_FILE = /\.(?:md|prompty?)$/;
const SUFFIX = /^(?::(?:beta|thinking|online|nitro|floor)|@default|\[1m\])/;

const filesByProject = new WeakMap<Project, MentioningFile[]>();

export function mentioningFiles(project: Project): MentioningFile[] {
  const { workspace } = project;
  const read = (path: string, format?: Format): MentioningFile[] => {
    const text = namesModel(workspace, path) ? workspace.text(path) : undefined;
    if (text === undefined || isGenerated(workspace.relative(path), text)) return [];
    return [{ path, text, format, mentions: [...text.matchAll(ANY_ID)].map((match) => mentionAt(path, text, match)) }];
  };
  return remember(filesByProject, project, () => {
    const sources = new Set(workspace.sources);
    const others = configFiles(workspace).filter((path) => !sources.has(path));
    return [
      ...[...sources].flatMap((path) => read(path)),
      ...others.flatMap((path) => read(path, formatOf(path))),
      ...promptFiles(project)
        .flatMap((path) => read(path, "script"))
        .map(withinFrontMatter),
    ];
  });
}

/** What code that loads the file has in it: its name, or that of a folder of prompts or of Markdown. */
export function namesToLoad(path: string): string[] {
  const folder = basename(dirname(path));
  const isByFolder = /prompt|agent/i.test(folder) || PROMPT_FILE.test(path);
  return [basename(path), ...(isByFolder ? [`${folder}/`, `${folder}"`, `${folder}'`] : [])];
}

/** Prompts that set their model in front matter, where the code names the file or its folder. */
function promptFiles({ workspace, search }: Project): string[] {
  const setsModel = (path: string): boolean => {
    const [settings = ""] = FRONT_MATTER.exec(workspace.raw(path)) ?? [];
    // An article's front matter tells which model wrote it.
    const isArticle = !/prompt|agent/i.test(basename(dirname(path))) && /^[\w-]+:\W*\d{4}-\d\d-\d\d/m.test(settings);
    return /^model:.*claude-/m.test(settings) && !isArticle;
  };
  const loads = (code: string, name: string): boolean => {
    const lines = code.split("\n").filter((line) => !/^\s*(?:\/\/|\/?\*)/.test(line));
    return lines.some((line) => line.includes(name) && (name.includes(".") || !/\bfrom\s*["']/.test(line)));
  };
  const isLoaded = (path: string): boolean =>
    namesToLoad(path).some((name) => search.filesWith(name).some((file) => loads(workspace.raw(file), name)));
  return workspace.others.filter((path) => PROMPT_FILE.test(path) && setsModel(path) && isLoaded(path));
}

function withinFrontMatter(file: MentioningFile): MentioningFile {
  const end = FRONT_MATTER.exec(file.text)?.[0].length ?? 0;
  return { ...file, mentions: file.mentions.filter(({ offset }) => offset < end) };
}

function mentionAt(path: string, text: string, { 0: name, index }: RegExpExecArray): Mention {
  const prefix = prefixOf(name, lineBefore(text, index));
  const id = prefix + name + (SUFFIX.exec(lineAfter(text, index + name.length))?.[0] ?? "");
  const offset = index - prefix.length;
  // Prose and other gateways write a version with a dot.
  const model = findModel(id) ?? (/\d\.\d/.test(name) ? modelIn(name) : undefined);
  return { path, offset, end: offset + id.length, id, model: model ?? findMisdated(id), exists: model !== undefined };
}

/** The longest end of `before` that platforms and routers put in front of a name. */
function prefixOf(name: string, before: string): string {
  const word = before.slice(before.search(/(?<![\w./:-])[\w./:-]*$/));
  const starts = [...word.matchAll(/\b[a-z]/g)].map(({ index }) => word.slice(index));
  return starts.find((prefix) => partsOf(prefix + name)) ?? "";
}
