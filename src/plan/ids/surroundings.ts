/** The part of a repository that an id can get to within one running program. */
import type { ts } from "../../syntax/compiler.js";
import { remember } from "../../model/remember.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import { filesReaching } from "../ledger/reach.js";

export interface Surroundings {
  /** Equal for two ids that can get to the same files. */
  key: string;
  includes: (node: ts.Node) => boolean;
}

export const EVERYWHERE: Surroundings = { key: "", includes: () => true };

const loadersByFile = new WeakMap<ts.SourceFile, string[] | undefined>();

/** The packages whose programs load the file. Undefined where a package may load it by a name that is not resolved. */
function packagesLoading(node: ts.Node): string[] | undefined {
  const { project, path, file } = sourceOf(node);
  return remember(loadersByFile, file, () => packagesOf(project, [...filesReaching(project, path).keys()]));
}

function packagesOf({ packages }: Project, files: readonly string[]): string[] | undefined {
  const manifests = new Set(files.map((file) => packages.manifestsAbove(file)[0]));
  const isShared = [...manifests].some((it) => it?.name !== undefined && packages.isDependency(it.name));
  return isShared ? undefined : [...manifests].map((it) => it?.path ?? "").sort();
}

export function surroundingsOf(id: ts.Node): Surroundings {
  const own = packagesLoading(id);
  if (!own) return EVERYWHERE;
  const includes = (node: ts.Node): boolean => {
    const { project, path } = sourceOf(node);
    // A data file is read by its path, from any package.
    if (path.endsWith(".json") || own.includes(project.packages.manifestsAbove(path)[0]?.path ?? "")) return true;
    return packagesLoading(node)?.some((it) => own.includes(it)) ?? true;
  };
  return { key: own.join(), includes };
}
