/** Which of the project's text the requests' edits replace. */
import type { Edit } from "../edits/edit.js";
import { remember } from "../model/remember.js";
import type { Splice } from "../model/result.js";
import { countBefore } from "../model/search.js";
import type { Survey } from "../requests/survey.js";
import { sourceOf } from "../syntax/source.js";
import type { Job } from "./job.js";

type SpliceEdit = Extract<Edit, { kind: "splice" }>;

function covers({ start, end }: Splice, offset: number): boolean {
  return start === offset || (start < offset && offset < end);
}

export function editedBy(
  jobs: readonly Job[],
  changes: readonly { path: string; splices: readonly Splice[] }[],
): Survey["isEdited"] {
  const splicesByPath = new Map(changes.map(({ path, splices }) => [path, splices]));
  const editsByPath = new Map<string, SpliceEdit[]>();
  const movesByPath = new Map<string, SpliceEdit[]>();
  for (const { edit } of jobs.flatMap(({ edits }) => edits)) {
    if (edit.kind !== "splice") continue;
    remember(edit.moves ? movesByPath : editsByPath, sourceOf(edit.at).path, () => []).push(edit);
  }
  return (path, offset) => {
    const isCovered = (edits: readonly Splice[] = []): boolean => edits.some((it) => covers(it, offset));
    // Code that goes to a line of its own stays as it is, but for the edits inside it.
    if (isCovered(movesByPath.get(path))) return isCovered(editsByPath.get(path));
    // Only the first splice that does not lie wholly before the offset can cover it.
    const splices = splicesByPath.get(path) ?? [];
    const first = splices[countBefore(splices, ({ start, end }) => end <= offset && start < offset)];
    return first !== undefined && first.start <= offset;
  };
}
