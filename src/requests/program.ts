/** Which files and requests a check looks at. */
import { type Source, sourceOf } from "../syntax/source.js";
import type { Request } from "./request.js";
import type { Survey } from "./survey.js";

/** Those of `paths` that match, lie within the given paths and are no tests, which are often wrong on purpose. */
export function programFiles(survey: Survey, clue: RegExp, paths: readonly string[] = survey.candidates): string[] {
  const { workspace } = survey.project;
  return paths.filter(
    (path) => !survey.project.isTest(path) && clue.test(workspace.raw(path)) && workspace.includes(path),
  );
}

export function programSources(survey: Survey, clue: RegExp, paths?: readonly string[]): Source[] {
  return survey.project.sourcesAt(programFiles(survey, clue, paths));
}

/** The files that a request passes through, from its outermost caller to its transport. */
export function filesOf({ levels }: Request): string[] {
  return levels.map(({ call }) => sourceOf(call).path);
}

/** The requests that are neither ignored nor made by a test. */
export function programRequests(survey: Survey): Request[] {
  return survey.outcomes.flatMap(({ request, state }) =>
    state === "ignored" || filesOf(request).some((path) => survey.project.isTest(path)) ? [] : request,
  );
}
