/** Which files import which, directly or through others. */
import { remember } from "../../model/remember.js";
import type { Project } from "../../syntax/project.js";

const reachByProject = new WeakMap<Project, Map<string, Map<string, number>>>();

/** The files that reach `path`, each with the number of imports between them. It reaches itself in none. */
export function filesReaching(project: Project, path: string): ReadonlyMap<string, number> {
  const known = remember(reachByProject, project, () => new Map<string, Map<string, number>>());
  return remember(known, path, () => {
    const distances = new Map([[path, 0]]);
    for (const [file, distance] of distances) {
      for (const importer of project.importers.filesImporting(file)) {
        if (!distances.has(importer)) distances.set(importer, distance + 1);
      }
    }
    return distances;
  });
}

/** The fewest imports that lead from `from` to one of `paths`; `Infinity` if none do. */
export function distanceTo(project: Project, from: string, paths: Iterable<string>): number {
  let nearest = Infinity;
  for (const path of paths) nearest = Math.min(nearest, filesReaching(project, path).get(from) ?? Infinity);
  return nearest;
}
