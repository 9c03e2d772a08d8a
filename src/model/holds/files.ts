import { quoted } from "../names.js";
import { wording } from "./wording.js";

export interface Unread {
  file: string;
  /** As the list of skipped files has it. */
  cause: string;
}

/** Each cause's beginning, and the step that removes it. */
const STEPS: [RegExp, (file: string) => string][] = [
  [/^not UTF-8/, (file) => `Save ${file} as UTF-8`],
  [/^named in/, (file) => `Rename ${file}`],
  [/^does not parse/, (file) => `Make ${file} valid JavaScript or TypeScript`],
  [/^minified/, (file) => `If ${file} is built, have git ignore it; if not, format it and take "min" out of its name`],
  [
    /^a bundle/,
    (file) => `Build ${file} anew once its sources have moved. Leave it out of the given paths or have git ignore it`,
  ],
  [
    /^larger|^nested/,
    (file) => `If ${file} is built, have git ignore it; if not, move its uses of Claude to a smaller file`,
  ],
  [/^cannot be read/, (file) => `Make ${file} readable`],
];

export function stepToRead({ file, cause }: Unread): string {
  return STEPS.find(([start]) => start.test(cause))?.[1](file) ?? `Move the code in ${file} into a module`;
}

/** Reasons to hold that lie in files that were not read or may not be written. */
export const FILE_HOLDS = {
  "unread-file": wording({
    rule: "model",
    why: ({ file, cause }: Unread) => `${file} may share code with this request, and was not read: ${cause}.`,
    step: stepToRead,
    nextRun: "rerun",
  }),
  "used-in-markup": wording({
    rule: "model",
    why: ({ name }: { name: string }) =>
      `The markup uses ${quoted(name)}, which would change, and code in markup is not followed.`,
    step: ({ name }) => `Move this use of ${quoted(name)} into the script`,
    nextRun: "rerun",
  }),
  "unresolved-import": wording({
    rule: "model",
    why: ({ specifier }: { specifier: string }) =>
      `The import ${quoted(specifier)} leads to no file of the project, and may be part of a request.`,
    step: ({ specifier }) =>
      specifier.startsWith(".")
        ? "Add the missing file, or import the source in place of a file that git ignores"
        : "Add the missing file, or list the alias under `paths` in tsconfig.json or jsconfig.json",
    nextRun: "rerun",
  }),
  "computed-import": wording({
    rule: "model",
    why: () => "This import's path is put together at run time, and may load code that would change.",
    step: () => "Write out an import for each module that it can load",
    nextRun: "rerun",
  }),
  "undeclared-name": wording({
    rule: "model",
    why: ({ name }: { name: string }) => `${quoted(name)} is used here with no import, and may be part of a request.`,
    step: ({ name }) => `Import ${quoted(name)}`,
    nextRun: "rerun",
  }),
};
