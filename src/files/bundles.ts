/** Loads the package's own large files. Compiling them takes most of a short run, so V8's result is kept for the next. */
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { remember } from "../model/remember.js";

const require = createRequire(import.meta.url);
const loaded = new Map<string, unknown>();

/** `name` is that of a CommonJS bundle, as `#libraries/yaml`. */
export function loadBundle<T>(name: string): T {
  return remember(loaded, name, () => run(require.resolve(name))) as T;
}

function run(file: string): unknown {
  const bytes = readFileSync(file);
  // Beside the bundle, only those can write it who could change the bundle too. V8 checks no more than the code's length.
  const cache = `${file}.${crc32(bytes)}-${cachedDataVersionTag()}.cache`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const code = `(function (module, exports, require, __filename) {${bytes.toString()}\n})`;
  const script = new Script(code, { filename: file, cachedData });
  // Functions are compiled at their first call, so the end of the run has the most to keep.
  if (script.cachedDataRejected !== false) process.once("exit", () => keep(script, cache));
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, require, file);
  return module.exports;
}

function keep(script: Script, cache: string): void {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // An install that is read-only compiles on every run.
  }
}
