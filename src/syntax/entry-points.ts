/** The files that a `package.json` names. The paths may lack their extension, or not exist. */
import path from "node:path";
import type { Manifest } from "./packages.js";

function keysOf(map: unknown): string[] {
  return typeof map === "object" && map ? Object.keys(map) : [];
}

function leavesOf(target: unknown): string[] {
  if (typeof target === "string") return [target];
  return typeof target === "object" && target ? Object.values(target).flatMap(leavesOf) : [];
}

/** Where the source of a built file may lie, then the file itself. */
export function withSources(target: string): string[] {
  const built = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|src)\/)?/;
  return built.test(target) ? [target.replace(built, "src/"), target] : [target];
}

/** What an `exports` or `imports` map gives for `key`. The most specific pattern decides. */
export function targetsIn(manifest: Manifest, map: unknown, key: string): string[] {
  const matches = keysOf(map).flatMap((pattern) => {
    const [head = "", tail] = pattern.split("*");
    const fits = tail === undefined ? key === head : key.startsWith(head) && key.endsWith(tail);
    return fits ? { pattern, head, middle: key.slice(head.length, key.length - (tail?.length ?? 0)) } : [];
  });
  const [best] = matches.sort((a, b) => b.head.length - a.head.length);
  if (!best) return [];
  return leavesOf((map as Record<string, unknown>)[best.pattern])
    .flatMap((target) => withSources(target.replaceAll("*", best.middle)))
    .map((target) => path.join(path.dirname(manifest.path), target));
}

/** `subpath` is empty or starts with a slash. */
export function entriesOf(manifest: Manifest, subpath: string): string[] {
  const { exports, main, module } = manifest;
  const map = keysOf(exports)[0]?.startsWith(".") ? exports : { ".": exports ?? [main, module] };
  const directory = path.dirname(manifest.path);
  const guesses = [`src${subpath}`, ...withSources(`.${subpath}`)].map((it) => path.join(directory, it));
  return [...targetsIn(manifest, map, `.${subpath}`), ...guesses];
}
