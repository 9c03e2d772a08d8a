/** The version that a lock file pins. These files are large and written by programs, so most are searched by line. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { remember } from "../model/remember.js";
import { ancestors, isWithin, relativePath } from "./paths.js";

export type PackageManager = "npm" | "pnpm" | "yarn" | "bun";

/** A dependency, as one package of the project asks for it. */
export interface Wanted {
  name: string;
  /** The directory of the `package.json` that asks. */
  directory: string;
  /** The name in that `package.json`. */
  owner: string | undefined;
  /** Undefined for a dependency of a dependency. */
  range: string | undefined;
}

export interface Lockfile {
  path: string;
  manager: PackageManager;
  versionOf(wanted: Wanted): string | undefined;
}

/** `folder` leads from the lock file to the package that asks. */
type Reader = (text: string) => (wanted: Wanted, folder: string) => string | undefined;

const VERSION = String.raw`(\d+\.\d+\.\d+(?:-[\w.-]+)?)`;

function literal(text: string): string {
  return text.replace(/[^\w\s]/g, "\\$&");
}

function firstMatch(text: string, pattern: string): string | undefined {
  return new RegExp(pattern, "m").exec(text)?.[1];
}

/** A dependency of a dependency may be there several times, and then its version is not known. */
function onlyMatch(text: string, pattern: string): string | undefined {
  const versions = new Set([...text.matchAll(new RegExp(pattern, "gm"))].map((match) => match[1]));
  return versions.size === 1 ? [...versions][0] : undefined;
}

const readNpm: Reader = (text) => {
  type Entries = Record<string, { version?: string } | undefined>;
  const { packages, dependencies } = JSON.parse(text) as { packages?: Entries; dependencies?: Entries };
  return ({ name }, folder) => {
    const nested = ancestors(folder).map((above) => packages?.[path.posix.join(above, "node_modules", name)]);
    return (nested.find(Boolean) ?? dependencies?.[name])?.version;
  };
};

/** What pnpm lists for one package. Before version 9, a project of one package has no `importers`. */
function pnpmImporter(text: string, folder: string): string {
  const [head = ""] = text.split(/^packages:/m);
  if (!/^importers:/m.test(head)) return head;
  return firstMatch(head, String.raw`^  ['"]?${literal(folder)}['"]?:\n((?:    .*\n)*)`) ?? "";
}

const readPnpm: Reader = (text) => {
  // pnpm may put a document for its own version first.
  const project = text.split(/^---$/m).at(-1) ?? "";
  return ({ name }, folder) => {
    const direct = String.raw`^ +['"]?${literal(name)}['"]?:(?:\n +specifier: .*\n +version:)? ${VERSION}`;
    return (
      firstMatch(pnpmImporter(project, folder), direct) ??
      onlyMatch(project, String.raw`^  ['"]?/?${literal(name)}[@/]${VERSION}`)
    );
  };
};

const readYarn: Reader = (text) => {
  const entry = (name: string, range: string): string =>
    String.raw`^(?:\S.*, )?"?${literal(name)}@(?:npm:)?${range}"?(?:, .*)?:\n  version:? "?${VERSION}`;
  return ({ name, range }) =>
    (range && firstMatch(text, entry(name, literal(range)))) ?? onlyMatch(text, entry(name, '[^,"\\n]*'));
};

const readBun: Reader = (text) => {
  const entry = (key: string, name: string): string | undefined =>
    firstMatch(text, String.raw`^ +"${literal(key)}": \["${literal(name)}@${VERSION}`);
  return ({ name, owner }) => entry(`${owner}/${name}`, name) ?? entry(name, name);
};

const FORMATS: [file: string, PackageManager, Reader][] = [
  ["pnpm-lock.yaml", "pnpm", readPnpm],
  ["bun.lock", "bun", readBun],
  ["yarn.lock", "yarn", readYarn],
  ["npm-shrinkwrap.json", "npm", readNpm],
  ["package-lock.json", "npm", readNpm],
  ["bun.lockb", "bun", () => () => undefined],
];

function open(file: string, manager: PackageManager, reader: Reader): Lockfile {
  let lookUp: ReturnType<Reader> | undefined;
  const read = (): ReturnType<Reader> => {
    try {
      return reader(new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n"));
    } catch {
      // Such as one with a merge conflict. The declared range still tells.
      return () => undefined;
    }
  };
  return {
    path: file,
    manager,
    versionOf: (wanted) => (lookUp ??= read())(wanted, relativePath(path.dirname(file), wanted.directory)),
  };
}

/** Finds the lock files that govern a directory: those of the nearest directory, up to `root`, that has any. */
export function lockfileFinder(root: string): (directory: string) => Lockfile[] {
  const found = new Map<string, Lockfile[]>();
  const find = (directory: string): Lockfile[] =>
    remember(found, directory, () => {
      const own = FORMATS.filter(([name]) => existsSync(path.join(directory, name))).map(([name, manager, reader]) =>
        open(path.join(directory, name), manager, reader),
      );
      const isTop = directory === root || !isWithin(root, directory);
      return own.length > 0 || isTop ? own : find(path.dirname(directory));
    });
  return find;
}
