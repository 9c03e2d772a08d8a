import { AI, ANTHROPIC, BEDROCK, VERTEX } from "../claude/versions/ai-sdk.js";
import { MASTRA } from "../claude/versions/mastra.js";
import { dependencyAt, versionAt } from "../dialects/frameworks/dependency.js";
import type { Note } from "../dialects/note.js";
import { uniqueBy } from "../model/unique.js";
import type { Survey } from "../requests/survey.js";

const PACKAGES = [AI, ANTHROPIC, BEDROCK, VERTEX, MASTRA].map((upgrade) => upgrade.package);

/** Requests are judged by a range that starts above what is installed, so the install must still follow. */
export function pendingInstalls({ outcomes }: Survey): Note[] {
  const calls = outcomes.flatMap(({ request }) => (request.dialect.framework ? request.sink.call : []));
  const notes = uniqueBy(calls, (call) => call.getSourceFile().fileName).flatMap((call) =>
    PACKAGES.flatMap((name): Note[] => {
      const { installed, range } = dependencyAt(name, call);
      if (!installed || !range || installed.split("-")[0] === versionAt(name, call)) return [];
      const message = `${name} ${installed} is installed, but the code is written for ${range.text}. Install it before the code runs.`;
      return [{ rule: "framework", status: "hint", at: { path: range.path, offset: range.start }, message }];
    }),
  );
  return uniqueBy(notes, ({ message }) => message);
}
