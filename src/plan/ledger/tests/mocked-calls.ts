/** Mocked calls that a new guard would turn down: for a made-up name, or for the reason that their stream stops. */
import { replaceString } from "../../../edits/edit.js";
import { membersOf } from "../../../flow/objects.js";
import { stringIn } from "../../../flow/values.js";
import { ts } from "../../../syntax/compiler.js";
import { enclosingFunction, keyOf, propertyOf, stringOf, valueOfProperty } from "../../../syntax/nodes.js";
import { spellingsOf, type Source } from "../../../syntax/source.js";
import type { Job } from "../../job.js";
import type { Book } from "../book.js";
import { assertionsIn, testAround } from "./assertions.js";
import { codeOf, type TestFile } from "./subjects.js";

function guardHas({ edits }: Job, code: RegExp): boolean {
  return edits.some(({ rule, edit }) => rule === "missing-tool-call" && code.test(codeOf(edit)));
}

export function checksToolName(job: Job): boolean {
  return guardHas(job, /\.name ===|\.tool !==/);
}

export function repairMockedCalls(book: Book, file: TestFile): void {
  const { source, jobs } = file;
  if (jobs.some((job) => job.request.streams && guardHas(job, /message_delta/))) repairStops(book, source);
  const checking = jobs.filter(checksToolName);
  if (checking.length === 0) return;
  for (const it of [source, ...helpersOf(source)]) reportNames(book, it, jobs, checking);
}

/** The files that `source` imports, and that nothing but tests do. */
function helpersOf({ file, project, path }: Source): Source[] {
  const specifiers = file.statements.filter(ts.isImportDeclaration).flatMap((it) => stringOf(it.moduleSpecifier) ?? []);
  const paths = specifiers.flatMap((it) => project.resolver.resolve(it, path) ?? []);
  const isHelper = (it: string): boolean =>
    project.looksLikeTest(it) && project.importers.filesImporting(it).every((user) => project.isTest(user));
  return paths.filter(isHelper).flatMap((it) => project.source(it) ?? []);
}

/** A stream that carries a call stops for `tool_use`. */
function repairStops(book: Book, source: Source): void {
  for (const reason of spellingsOf(source, "end_turn")) {
    const mock = enclosingFunction(reason) ?? ts.findAncestor(reason, ts.isStatement);
    const isOfCall = keyOf(reason.parent) === "stop_reason" && /input_json_delta/.test(mock?.getText() ?? "");
    if (!isOfCall || mock?.getText().includes("text_delta")) continue;
    book.fix(reason, "This mocked stream now stops for its call, as the guard expects.", {
      edits: [replaceString(reason, "tool_use")],
    });
  }
}

function reportNames(book: Book, source: Source, jobs: readonly Job[], checking: readonly Job[]): void {
  const tools = jobs.flatMap(({ request }) => request.tools.flatMap(({ values }) => values));
  const known = new Set(tools.map((tool) => stringIn(membersOf([tool], "name"))));
  const forced = new Set(checking.flatMap(({ request }) => request.forcings.map(({ name }) => stringIn(name ?? []))));
  const [only] = forced.size === 1 ? forced : [];
  for (const { parent } of spellingsOf(source, "tool_use")) {
    const block = ts.isPropertyAssignment(parent) ? parent.parent : undefined;
    const name = block && valueOfProperty(propertyOf(block, "name"));
    const text = stringOf(name);
    if (!name || text === undefined || known.has(text) || known.has(undefined) || isExpected(name, source)) continue;
    const message = "This mocked call now has the name that the guard checks.";
    if (only && book.fix(name, message, { edits: [replaceString(name, only)] })) continue;
    book.note(
      "review",
      name,
      "The code now checks which tool was called. Give this mocked call the forced tool's name.",
    );
  }
}

/** The test is about that name, or about an error. */
function isExpected(name: ts.Node, source: Source): boolean {
  const test = testAround(name);
  const isRepeated = assertionsIn(source).some(({ call }) => call.getText().includes(stringOf(name) ?? ""));
  return isRepeated || (!ts.isSourceFile(test) && /rejects|[tT]hrow|unknown|wrong|other/.test(test.getText()));
}
