/** Raises a range in `package.json`. The lockfile is left to the project's package manager. */
import { isAtLeast } from "../../claude/versions/lines.js";
import type { Change } from "../../dialects/change.js";
import { manifestDeclaring, SIMPLE_RANGE, versionAt } from "../../dialects/frameworks/dependency.js";
import { ts } from "../../syntax/compiler.js";
import { propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { installStep } from "./install.js";

const SECTIONS = ["dependencies", "devDependencies"];

function memberAt(node: ts.Node | undefined, key: string): ts.Node | undefined {
  return node && ts.isObjectLiteralExpression(node) ? valueOfProperty(propertyOf(node, key)) : undefined;
}

/** The strings that hold the package's range, each with the offset of its opening quote. */
function rangesIn(path: string, text: string, name: string): { range: string; start: number; end: number }[] {
  const file = ts.parseJsonText(path, text);
  return SECTIONS.flatMap((section) => {
    const literal = memberAt(memberAt(file.statements[0]?.expression, section), name);
    if (!literal || !ts.isStringLiteral(literal)) return [];
    return { range: literal.text, start: literal.getStart(file), end: literal.end };
  });
}

export function raisePackages(job: Job, board: Board, { at, versions }: Change & { kind: "raise" }): void {
  const { workspace, packages } = board.project;
  for (const [name, version] of Object.entries(versions)) {
    const manifest = manifestDeclaring(name, at);
    if (!manifest || isAtLeast(versionAt(name, at), version)) continue;
    const { path } = manifest;
    const ranges = board.once(manifest, name, () => rangesIn(path, workspace.text(path) ?? "", name));
    for (const { range, start, end } of ranges) {
      const raised = `${SIMPLE_RANGE.exec(range)?.[1] ?? "^"}${version}`;
      const message = `Raised ${name} from ${range} to ${raised}, which the migrated code needs. Install it before that code runs.`;
      job.editText("framework", [{ path, start: start + 1, end: end - 1, text: raised }]);
      job.fix("framework", { path, offset: start }, message, []);
    }
    job.nextSteps.push(board.once(manifest, "install step", () => installStep(manifest, packages, workspace)));
  }
}
