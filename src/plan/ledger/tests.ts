/** Tests that the run is likely to break. */
import { sourceOf } from "../../syntax/source.js";
import { stringIn } from "../../flow/values.js";
import { isIgnoredAt } from "../../requests/ignore.js";
import type { Note } from "../../dialects/note.js";
import { filesOf } from "../../requests/program.js";
import { roleAt } from "../../files/mentions.js";
import type { Outcome, Survey } from "../../requests/survey.js";

/** `tool_choice: { type: "any" }`, `tool_choice).toEqual({ type: "tool"` or `tool_choice.name).toBe(`, up to the value. */
const FORCED_CHOICE =
  /\btool(?:_c|C)hoice\b(?:[^;\n]{0,40}?\{\s*(?:["']?type["']?:\s*(?=["'](?:tool|any)["'])|(?=(?:tool|any):))|[?!]?\.type\b[^;\n]{0,30}?(?=["'](?:tool|any)["'])|[?!]?\.name\b[^;\n]{0,30}?[(,]\s*(?=["']))/g;

/** The tests that import a file that one of the requests is written in. */
export function testsOf(survey: Survey, outcomes: readonly Outcome[]): Set<string> {
  const files = new Set(
    outcomes.flatMap(({ request }) => [...filesOf(request), sourceOf((request.idValue ?? request.body).node).path]),
  );
  const importers = [...files].flatMap((file) => survey.project.importers.filesImporting(file));
  return new Set(importers.filter((path) => survey.project.isTest(path)));
}

export function assertedChoices(survey: Survey): Note[] {
  const { workspace } = survey.project;
  const unforced = survey.outcomes.filter((outcome) => outcome.unforced);
  if (unforced.length === 0) return [];
  const namesOf = (outcomes: readonly Outcome[]): Set<string | undefined> =>
    new Set(outcomes.flatMap(({ request }) => request.forcings.flatMap(({ name }) => stringIn(name ?? []) ?? [])));
  const freed = namesOf(unforced);
  const stillForced = namesOf(survey.outcomes.filter((outcome) => !outcome.unforced));
  let related: Set<string> | undefined;
  return survey.candidates.flatMap((path): Note[] => {
    const isWorthReading = /tool(?:_c|C)hoice/.test(workspace.raw(path)) && survey.project.isTest(path);
    const text = (isWorthReading && workspace.text(path)) || "";
    const stale = [...text.matchAll(FORCED_CHOICE)].filter(({ index, 0: match }) => {
      const end = index + match.length;
      if (
        roleAt(text, end) !== "assertion" ||
        survey.isEdited(path, end) ||
        isIgnoredAt(survey.project, { path, offset: end }, "leftover-reference")
      )
        return false;
      const name = /^(?:[^}]{0,40}?name["']?:\s*)?["'](?!tool["']|any["'])([\w-]+)["']/.exec(
        text.slice(end, end + 200),
      )?.[1];
      if (freed.has(name) !== stillForced.has(name)) return freed.has(name);
      return (related ??= testsOf(survey, unforced)).has(path);
    });
    const [first] = stale;
    if (!first) return [];
    const message = `This test expects a forced \`tool_choice\`${timesOf(stale.length)}, but the request now sends \`auto\`, so it will fail. Expect \`{ type: "auto" }\`.`;
    return [{ rule: "leftover-reference", status: "review", at: { path, offset: first.index }, message }];
  });
}

export function timesOf(count: number): string {
  return count > 1 ? ` (${count} times in this file)` : "";
}
