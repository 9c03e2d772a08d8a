import { wording } from "./wording.js";

interface Shared {
  what: string;
  file: string;
  model: string;
}

const sharedWith = ({ what, file }: Shared): string => `This ${what} is shared with the request in ${file}`;
const ownCopy = ({ what }: Shared): string => `Give each request its own ${what}`;

/** Reasons to hold that lie in who else uses the code, or in where it stands. */
export const SHARING_HOLDS = {
  "shared-with-ignored": wording({
    rule: "model",
    why: (it: Shared) => `${sharedWith(it)}, which is ignored.`,
    step: ownCopy,
    firm: true,
  }),
  "shared-with-other-need": wording({
    rule: "model",
    why: (it: Shared) => `${sharedWith(it)}, which needs something else on ${it.model}.`,
    step: ownCopy,
    firm: true,
  }),
  "shared-with-lost": wording({
    rule: "model",
    why: (it: Shared) => `${sharedWith(it)}, whose callers cannot all be followed.`,
    step: ownCopy,
    firm: true,
  }),
  "shared-with-unmoved": wording({
    rule: "model",
    why: (it: Shared) => `${sharedWith(it)}, which stays as it is on ${it.model}.`,
    step: ownCopy,
    firm: true,
  }),
  "shared-with-haiku": wording({
    rule: "model",
    why: (it: Shared) => `${sharedWith(it)}, which stays as it is on ${it.model}.`,
    step: (it) => `${ownCopy(it)}, or move both with --to`,
    firm: true,
  }),
  "shared-with-unfollowed": wording({
    rule: "model",
    why: ({ file }: { file: string }) =>
      `These settings would have to change, but also go into a request in ${file} that is not followed.`,
    step: () => "Give the Claude request settings of its own",
    nextRun: "rerun",
  }),
  "rule-skipped": wording({
    rule: "model",
    why: ({ rule }: { rule: string }) => `This needs the ${rule} rule, which is skipped.`,
    step: () => "Run again with that rule",
    firm: true,
    chosen: true,
  }),
  "compound-assignment": wording({
    rule: "model",
    why: ({ operator }: { operator: string }) =>
      `This setting has to change, and \`${operator}\` makes it from the value that it had before.`,
    step: () => "Work the value out first and assign it with `=`",
    nextRun: "rerun",
    firm: true,
  }),
  "code-ignored": wording({
    rule: "model",
    why: () => "An ignore comment covers code that would have to change.",
    step: () => "Remove the comment to migrate the request",
    firm: true,
    chosen: true,
  }),
  "file-generated": wording({
    rule: "model",
    why: ({ file }: { file: string }) => `${file} would have to change, but is generated or lies behind a symlink.`,
    step: () => "Change it at its source",
    firm: true,
  }),
  "file-outside": wording({
    rule: "model",
    why: ({ file }: { file: string }) => `${file} would have to change, but is outside the given paths.`,
    step: ({ file }) => `Run again with ${file} among the paths`,
    firm: true,
  }),
};
