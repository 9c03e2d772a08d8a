/** A test that expects a request's settings expects them as they are after the run. */
import { filesOf } from "../../../requests/program.js";
import { ts } from "../../../syntax/compiler.js";
import { callTaking, descendants, keyOf, propertyOf, unwrap, valueOfProperty } from "../../../syntax/nodes.js";
import { declarationOf } from "../../../syntax/scope.js";
import { sourceOf } from "../../../syntax/source.js";
import type { Job } from "../../job.js";
import type { Book } from "../book.js";
import { mentioningFiles } from "../mentions.js";
import { distanceTo } from "../reach.js";
import { sentKeyOf } from "../rejected.js";
import { assertionsIn, expectationsOf, keysTo, testAround, type Expectation } from "./assertions.js";
import { repairersFor, type Repairer } from "./repairers.js";
import { agreed, type TestFile } from "./subjects.js";

const CLAUDE_GATE = /\.includes\(.claude.\)/;
const STAND_IN = /^(?:\w+-)+model$/;

export function repairSettings(book: Book, file: TestFile): void {
  for (const assertion of assertionsIn(file.source)) {
    if (!assertion.matcher.includes("Called") && isImportedValue(assertion.subject)) continue;
    if (isOwnLiteral(assertion.subject)) continue;
    const seen = file.seenBy(assertion);
    for (const expectation of expectationsOf(assertion)) {
      if (book.survey.isEdited(file.source.path, expectation.value.getStart())) continue;
      for (const repairer of repairersFor(expectation, seen)) repair(book, seen, expectation, repairer);
    }
  }
}

/** The program's own constant, as opposed to what a mock was given. */
function isImportedValue(subject: ts.Expression): boolean {
  const { root, keys } = keysTo(subject);
  const declaration = ts.isIdentifier(root) ? declarationOf(root) : undefined;
  return ts.findAncestor(declaration, ts.isImportDeclaration) !== undefined && !keys.includes("mock");
}

/** The test reads back what it has written itself, with no code of the program in between. */
function isOwnLiteral(subject: ts.Expression): boolean {
  const { root, keys } = keysTo(subject);
  const step = (value: ts.Expression | undefined, key: string): ts.Expression | undefined => {
    const object = value && unwrap(value);
    return object && ts.isObjectLiteralExpression(object) ? valueOfProperty(propertyOf(object, key)) : undefined;
  };
  const written = keys.reduce(step, root);
  return keys.length > 0 && written !== undefined && ts.isLiteralExpression(written);
}

function repair(book: Book, file: TestFile, expectation: Expectation, repairer: Repairer): void {
  const { assertion, value } = expectation;
  const { rule, what, among = () => true } = repairer;
  const test = testAround(assertion.call);
  const jobs = file.narrow(test, file.jobs.filter(among));
  // An edit that is made for the new id alone does not show in a test that passes another.
  const isBypassed = (job: Job): boolean => {
    const seen = file.editsSeen(job, rule).filter((code) => repairer.spelling.test(code));
    const isForGoal = seen.some((code) => code.includes(job.aim?.goal.id ?? ""));
    if (isForGoal && passesOwnId(book, file, test)) return true;
    return (isForGoal || seen.some((code) => CLAUDE_GATE.test(code))) && passesStandIn(test);
  };
  const changeOf = (job: Job): unknown =>
    file.sees(job, rule, repairer.spelling) && !isBypassed(job) ? repairer.change(job) : undefined;
  if (jobs.every((job) => changeOf(job) === undefined) || isOfNearerCode(book, file, jobs, expectation)) return;
  const [first] = jobs;
  const edits = first && agreed(jobs, changeOf) !== undefined ? repairer.edits(first) : undefined;
  if (edits?.length === 0) return;
  if (edits && book.fix(value, `This test now follows the change to the request's ${what}.`, { edits })) return;
  if (isOwnInput(test, assertion.call, value) && jobs.every(({ translation }) => !translation)) return;
  book.note(
    "review",
    value,
    `This test expects the ${what} that a request had before it moved. Expect what it sends now.`,
  );
}

/** Whether a module that the test imports sets the key itself, is left as it is, and is nearer than the requests. */
function isOfNearerCode({ board }: Book, file: TestFile, jobs: readonly Job[], { path }: Expectation): boolean {
  const key = path.findLast((it) => sentKeyOf(it) !== undefined);
  if (key === undefined || jobs.some((job) => file.distanceOf(job) <= 1)) return false;
  const { project } = board;
  const edited = new Set(jobs.flatMap(({ edits }) => edits.map(({ edit }) => sourceOf(edit.at).path)));
  const setsKey = new RegExp(String.raw`\b${key}["']?\s*:`);
  return project.search
    .filesWith(key)
    .filter((it) => !edited.has(it) && !project.isTest(it) && distanceTo(project, file.source.path, [it]) === 1)
    .some(
      (it) => setsKey.test(project.workspace.raw(it)) && !jobs.some(({ request }) => filesOf(request).includes(it)),
    );
}

/** Whether the test passes in the very object that it expects back. */
function isOwnInput(test: ts.Node, assertion: ts.Node, expected: ts.Node): boolean {
  const textOf = (node: ts.Node): string => node.getText().replace(/[\s,]/g, "");
  const inputs = descendants(test, ts.isObjectLiteralExpression).filter(
    (it) => it.end < assertion.pos && callTaking(it),
  );
  return inputs.some((input) => textOf(input) === textOf(expected));
}

/** Whether its only model is a made-up one, such as "test-model". */
function passesStandIn(test: ts.Node): boolean {
  const isModel = ({ text, parent }: ts.StringLiteralLike): boolean => STAND_IN.test(text) || keyOf(parent) === "model";
  return !/claude/i.test(test.getText()) && descendants(test, ts.isStringLiteralLike).some(isModel);
}

function passesOwnId({ moves, survey }: Book, { source }: TestFile, test: ts.Node): boolean {
  const mentions = mentioningFiles(source.project).find(({ path }) => path === source.path)?.mentions ?? [];
  const own = mentions.filter(({ offset }) => test.pos <= offset && offset < test.end);
  return own.some((it) => (it.model?.version ?? 0) < 5.5 && !moves.has(it) && !survey.isEdited(it.path, it.offset));
}
