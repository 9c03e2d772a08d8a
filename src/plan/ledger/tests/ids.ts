/** A test that expects an id from migrated code expects the new one. An id that it supplies itself is its own data. */
import type { Model } from "../../../claude/models.js";
import { newIdFor } from "../../../requests/ids/new-id.js";
import { ts } from "../../../syntax/compiler.js";
import {
  callTaking,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  isEquality,
  keyOf,
  wrapped,
} from "../../../syntax/nodes.js";
import { declarationOf, isNamed, referencesTo } from "../../../syntax/scope.js";
import type { Source } from "../../../syntax/source.js";
import type { Book, Move } from "../book.js";
import type { Mention } from "../mentions.js";
import { distanceTo } from "../reach.js";
import { goalFor } from "../readers.js";
import { stringAt } from "../roles.js";
import { assertionsIn, expectationsOf, testAround } from "./assertions.js";
import { cellAt } from "./tables.js";

/** `branch`: a mock answers by it. `reply`: it is the `model` of a mocked reply. */
type Role = "expected" | "branch" | "reply" | "title" | "supplied";

interface Use {
  mention: Mention;
  node: ts.Node;
  role: Role;
  /** The row of a table of cases that it stands in. */
  row?: ts.Node;
}

export function repairIds(book: Book, source: Source, mentions: readonly Mention[]): void {
  const old = mentions.filter((mention) => goalFor(book.board, mention));
  const uses = old.flatMap((mention) => usesOf(source, mention));
  for (const model of new Set(old.map((it) => it.model))) {
    const own = uses.filter(({ mention }) => mention.model === model);
    if (model) repairModel(book, source, model, own);
  }
  for (const mention of old) reportCopy(book, source, mention);
}

/** The name of the top-level constant that holds the id. */
function constantOf(source: Source | undefined, mention: Mention): string | undefined {
  const string = source && stringAt(source, mention);
  const parent = string && wrapped(string).parent;
  return parent && ts.isVariableDeclaration(parent) && !enclosingFunction(parent) ? keyOf(parent) : undefined;
}

/** A test that repeats a constant of the code, to work out what it expects, fails once only the code's has moved. */
function reportCopy(book: Book, source: Source, mention: Mention): void {
  const { project } = book.board;
  const name = constantOf(source, mention);
  if (!name || book.moves.has(mention)) return;
  const isOriginal = ({ mention: other }: Move): boolean =>
    other.id === mention.id &&
    !project.isTest(other.path) &&
    constantOf(project.source(other.path), other) === name &&
    distanceTo(project, source.path, [other.path]) < Infinity;
  const original = [...book.moves.values()].find(isOriginal);
  if (!original) return;
  const message = `This test has its own copy of \`${name}\`, which is now ${original.to} in ${book.board.fileOf(original.mention)}. Change it too if the test relies on the two being equal.`;
  book.note("review", mention, message);
}

function repairModel(book: Book, source: Source, model: Model, uses: readonly Use[]): void {
  const isMoved = ({ mention }: Use): boolean => book.survey.isEdited(mention.path, mention.offset);
  const supplied = uses.filter((use) => use.role === "supplied");
  const inputsOf = ({ node, row }: Use): Use[] =>
    supplied.filter((input) => (row && input.row ? row === input.row : serves(input.node, testAround(node))));
  const waiting = uses.filter((use) => /^(?:expected|branch)$/.test(use.role) && !isMoved(use));
  const echoes = waiting.filter((use) => inputsOf(use).some(isMoved));
  const ofProgram = waiting.filter((use) => inputsOf(use).length === 0);
  const verdict = ofProgram.some(({ role }) => role === "expected") ? verdictOn(book, source.path, model) : "stays";

  const moving = [...echoes, ...(verdict === "moved" ? ofProgram : [])];
  const tests = new Set(moving.map(({ node }) => testAround(node)));
  const goesAlong = ({ role, node }: Use): boolean =>
    /^(?:reply|title)$/.test(role) && [...tests].some((test) => serves(node, test));
  const companions = uses.filter(goesAlong);
  // A mocked reply that several tests share takes along each that expects its id back.
  const mentions = new Set([...moving, ...companions].filter((use) => !isMoved(use)).map((use) => use.mention));
  for (const mention of mentions) expectNew(book, mention);

  const doubted = verdict === "unclear" ? ofProgram.find(({ role }) => role === "expected") : undefined;
  if (!doubted) return;
  const message = `This test expects ${doubted.mention.id}, but requests that it covers are on a newer model. If it fails, expect the new id.`;
  book.note("review", doubted.mention, message);
}

export function expectNew(book: Book, mention: Mention): void {
  const goal = goalFor(book.board, mention);
  const twin = [...book.moves.values()].find((move) => move.mention.id.endsWith(mention.id));
  if (!goal) return;
  const cut = (twin?.mention.id.length ?? 0) - mention.id.length;
  const hasSamePrefix = twin !== undefined && twin.to.startsWith(twin.mention.id.slice(0, cut));
  const to = hasSamePrefix ? twin.to.slice(cut) : newIdFor(mention.id, goal, book.board.options);
  if (book.move(mention, to, `This test now expects ${to}.`)) return;
  book.note("review", mention, `This test expects ${mention.id}, but the code now gives ${to}. Expect that.`);
}

/** What became of the id in the code that the test imports. The nearest place that names it decides. */
export function verdictOn(book: Book, test: string, model: Model): "moved" | "stays" | "unclear" {
  const { project, jobs } = book.board;
  const distance = (mentions: Iterable<Mention>): number => {
    const paths = [...mentions].flatMap((it) => (it.model === model && !project.isTest(it.path) ? it.path : []));
    const own = paths.filter((path) => project.workspace.isSource(path));
    return distanceTo(project, test, own);
  };
  const [moved, staying] = [distance(book.moves.keys()), distance(book.staying)];
  if (moved < staying) return "moved";
  if (staying < Infinity) return moved === staying ? "unclear" : "stays";
  // The id came from a configuration file.
  const isStored = [...book.moves.keys()].some((it) => it.model === model && book.readers.get(it)?.some(isReached));
  function isReached({ request }: (typeof jobs)[number]): boolean {
    return distanceTo(project, test, [request.outermostCall.getSourceFile().fileName]) < Infinity;
  }
  return isStored ? "moved" : "stays";
}

/** Whether code in the file runs for the test: it is in it, in a hook around it, or in a helper that it names. */
export function serves(node: ts.Node, test: ts.Node, depth = 3): boolean {
  if (contains(test, node)) return true;
  if (!ts.isSourceFile(testAround(node))) return false;
  const helper = ts.findAncestor(node, (it) => isHelper(it) && !ts.findAncestor(it.parent, isHelper));
  if (helper && isNamed(helper)) {
    return depth > 0 && referencesTo(helper).some((use) => serves(use, test, depth - 1));
  }
  const isSuite = (it: ts.Node): boolean => ts.isCallExpression(it) && dottedName(it.expression).includes("describe");
  return contains(ts.findAncestor(node, isSuite) ?? node.getSourceFile(), test);
}

function isHelper(node: ts.Node): boolean {
  return ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node);
}

/** A constant, or a cell of a table of cases, counts wherever it is used. */
function usesOf(source: Source, mention: Mention): Use[] {
  const string = stringAt(source, mention);
  if (!string) return [];
  const { parent } = wrapped(string);
  const nodes = ts.isVariableDeclaration(parent) && isNamed(parent) ? referencesTo(parent) : [string];
  return nodes.flatMap((written) => {
    const { row, reads = [written] } = cellAt(written) ?? {};
    return reads.map((node) => ({ mention, node, row, role: roleOf(source, wrapped(node)) }));
  });
}

function roleOf(source: Source, node: ts.Node): Role {
  const { parent } = node;
  const call = callTaking(node);
  if (call && call === testAround(node)) return "title";
  const assertions = assertionsIn(source);
  const isExpected = assertions.some(({ expected }) =>
    expected.some((it) => contains(it, node) && !isInputTo(node, it)),
  );
  if (isExpected || isInExpectedConstant(source, node)) return "expected";
  const isKey = ts.isComputedPropertyName(parent) || (ts.isPropertyAssignment(parent) && parent.name === node);
  if (isKey || isEquality(parent) || ts.isCaseClause(parent)) return "branch";
  return keyOf(parent) === "model" && isReply(parent.parent) ? "reply" : "supplied";
}

/** An argument of a further call is an input, unless that call is a matcher such as `objectContaining`. */
function isInputTo(node: ts.Node, expected: ts.Node): boolean {
  const calls = descendants(expected, ts.isCallExpression).filter((call) => contains(call, node));
  return calls.some((call) => !/^(?:expect\.|JSON\.stringify$|sinon\.match)/.test(dottedName(call.expression)));
}

/** `const expected = { model: … }`, which nothing but assertions use. */
function isInExpectedConstant(source: Source, node: ts.Node): boolean {
  const variable = ts.findAncestor(node, ts.isVariableDeclaration);
  if (!variable || !isNamed(variable) || declarationOf(variable.name) !== variable) return false;
  const assertions = assertionsIn(source);
  const isExpected = (use: ts.Node): boolean =>
    assertions.some(({ expected }) => expected.some((it) => contains(it, use)));
  if (!referencesTo(variable).every(isExpected)) return false;
  return assertions.flatMap(expectationsOf).some(({ value }) => wrapped(value) === node);
}

function isReply(node: ts.Node): node is ts.ObjectLiteralExpression {
  if (!ts.isObjectLiteralExpression(node)) return false;
  const keys = node.properties.map((property) => keyOf(property));
  return keys.includes("stop_reason") || (keys.includes("content") && keys.includes("usage"));
}
