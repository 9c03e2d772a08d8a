/** The settings of the formatter that governs a file: Prettier, Biome or oxfmt, in Prettier's terms. */
import path from "node:path";
import ignore from "ignore";
import type { Options } from "prettier";
import gte from "semver/functions/gte.js";
import { ancestors, isWithin, relativePath } from "../../files/paths.js";
import { remember } from "../../model/remember.js";
import { rangeOf } from "../../syntax/dependencies.js";
import type { Project } from "../../syntax/project.js";
import { asData, configFrom, PARTIAL, readConfig, type Data } from "./config-data.js";

export interface FormatSettings {
  options: Options;
  /** The config builds on one that cannot be read, so the defaults may not apply. */
  isPartial: boolean;
  /** It lays code out as Prettier does from 3.9 on. */
  isRecent: boolean;
}

/** Each formatter's package, and its first release that keeps a broken union on one line where that fits. */
const RECENT_FROM = { prettier: "3.9.0", "@biomejs/biome": "2.6.0", oxfmt: undefined };

type Formatter = keyof typeof RECENT_FROM;

const CONFIG_FILE =
  /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+|biome\.jsonc?|\.oxfmtrc\.jsonc?|oxfmt\.config\.\w+)$/;
const OPTIONS = [
  "printWidth",
  "tabWidth",
  "useTabs",
  "semi",
  "singleQuote",
  "jsxSingleQuote",
  "quoteProps",
  "trailingComma",
  "bracketSpacing",
  "bracketSameLine",
  "arrowParens",
  "objectWrap",
  "singleAttributePerLine",
  "experimentalTernaries",
  "experimentalOperatorPosition",
];

const configFilesByProject = new WeakMap<Project, Map<string, string>>();
const configsByProject = new WeakMap<Project, Map<string, Data>>();

function withoutUnset(data: Data): Data {
  return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined));
}

/** `*.{js,ts}` as `*.js` and `*.ts`. */
function expandBraces(glob: string): string[] {
  const [, head, choices, tail] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(",").flatMap((choice) => expandBraces(head + choice + tail));
}

function matches(globs: unknown, file: string): boolean {
  const patterns = [globs].flat().filter((glob) => typeof glob === "string");
  return ignore()
    .add(patterns.flatMap(expandBraces).map((glob) => glob.replace(/^\.\//, "/")))
    .ignores(file);
}

function overridesIn(config: Data): Data[] {
  return Array.isArray(config.overrides) ? config.overrides.map(asData) : [];
}

function prettierOptions(config: Data, file: string): Data {
  const overrides = overridesIn(config).filter(
    ({ files, excludeFiles }) => matches(files, file) && !matches(excludeFiles, file),
  );
  return Object.assign({}, config, ...overrides.map(({ options }) => asData(options))) as Data;
}

/** Undefined where Biome only lints. */
function biomeOptions(config: Data, file: string): Data | undefined {
  const layers = [config, ...overridesIn(config).filter((it) => matches(it.includes ?? it.include, file))];
  const sections = layers.flatMap((layer) => [layer.formatter, asData(layer.javascript).formatter]);
  const own = Object.assign({}, ...sections.map(asData)) as Data;
  const is = (key: string, value: string): boolean | undefined =>
    own[key] === undefined ? undefined : own[key] === value;
  if (own.enabled === false) return undefined;
  return {
    [PARTIAL]: config.extends !== undefined,
    printWidth: own.lineWidth,
    tabWidth: own.indentWidth,
    useTabs: is("indentStyle", "tab") ?? (config.extends === undefined || undefined),
    semi: is("semicolons", "always"),
    singleQuote: is("quoteStyle", "single"),
    jsxSingleQuote: is("jsxQuoteStyle", "single"),
    quoteProps: is("quoteProperties", "preserve") ? "preserve" : undefined,
    trailingComma: own.trailingCommas ?? own.trailingComma,
    bracketSpacing: own.bracketSpacing,
    bracketSameLine: own.bracketSameLine,
    arrowParens: is("arrowParentheses", "asNeeded") ? "avoid" : undefined,
  };
}

function editorConfigOptions({ workspace }: Project, directories: readonly string[], file: string): Data {
  const values = new Map<string, string>();
  for (const directory of directories.toReversed()) {
    let applies = false;
    for (const line of (workspace.text(path.join(directory, ".editorconfig")) ?? "").split("\n")) {
      const [, section] = /^\s*\[(.*)\]/.exec(line) ?? [];
      const [, key, value = ""] = /^\s*(\w+)\s*=\s*(\S+)/.exec(line) ?? [];
      if (section) applies = matches(section, relativePath(directory, file));
      else if (applies && key) values.set(key, value);
    }
  }
  return withoutUnset({
    printWidth: Number(values.get("max_line_length")) || undefined,
    tabWidth: Number(values.get("indent_size")) || Number(values.get("tab_width")) || undefined,
    useTabs: values.has("indent_style") ? values.get("indent_style") === "tab" : undefined,
  });
}

function configFileIn(project: Project, directory: string): string | undefined {
  const { configs, sources, others } = project.workspace;
  const files = remember(configFilesByProject, project, () => {
    const found = [...configs, ...sources, ...others].filter((file) => CONFIG_FILE.test(path.basename(file)));
    // Beside Prettier, Biome most often only lints.
    const ranked = found.toSorted((a, b) => Number(/prettier[^\\/]*$/.test(a)) - Number(/prettier[^\\/]*$/.test(b)));
    return new Map(ranked.map((file) => [path.dirname(file), file]));
  });
  return files.get(directory);
}

function formatterOf(configName: string): Formatter {
  if (configName.startsWith("biome")) return "@biomejs/biome";
  return configName.includes("oxfmt") ? "oxfmt" : "prettier";
}

/** What the config in one directory says about `file`. */
function optionsIn(project: Project, directory: string, file: string): { formatter: Formatter; own: Data } | undefined {
  const relative = relativePath(directory, file);
  const inManifest = project.packages.manifestIn(directory)?.prettier;
  if (inManifest) return { formatter: "prettier", own: prettierOptions(configFrom(inManifest), relative) };
  const configFile = configFileIn(project, directory);
  if (!configFile) return undefined;
  const name = path.basename(configFile);
  const configs = remember(configsByProject, project, () => new Map<string, Data>());
  const config = remember(configs, configFile, () => readConfig(name, project.workspace.text(configFile) ?? ""));
  const formatter = formatterOf(name);
  const own = formatter === "@biomejs/biome" ? biomeOptions(config, relative) : prettierOptions(config, relative);
  return own && { formatter, own };
}

/** Undefined where the project shows no formatter. Only what is checked in counts, never what is installed. */
export function formatSettingsOf(project: Project, file: string): FormatSettings | undefined {
  const directories = ancestors(path.dirname(file)).filter((it) => isWithin(project.workspace.root, it));
  const configured = directories.map((directory) => optionsIn(project, directory, file)).find(Boolean);
  const formatter = configured?.formatter ?? "prettier";
  if (!configured && !project.packages.manifestsAbove(file).some((it) => rangeOf(it, formatter))) return undefined;
  const version = project.packages.dependency(formatter, file).checkedIn;
  const isFrom = (first: string | undefined): boolean =>
    first !== undefined && version !== undefined && gte(version, first);
  const all: Data = {
    ...(formatter === "prettier" && version !== undefined && !isFrom("3.0.0") && { trailingComma: "es5" }),
    ...(formatter === "oxfmt" && { printWidth: 100 }),
    ...editorConfigOptions(project, directories, file),
    ...withoutUnset(configured?.own ?? {}),
  };
  const options = withoutUnset(Object.fromEntries(OPTIONS.map((key) => [key, all[key]])));
  return { options, isPartial: all[PARTIAL] === true, isRecent: isFrom(RECENT_FROM[formatter]) };
}
