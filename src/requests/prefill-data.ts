/** Prefills in the project's own data files, which the code reads at run time. */
import { configFiles, formatOf } from "../files/config/files.js";
import { scalarsOf, type KeyPath } from "../files/config/scalars.js";
import { anywhereIn } from "../flow/anywhere.js";
import { evaluate } from "../flow/evaluate.js";
import { follow } from "../flow/flow.js";
import type { Value } from "../flow/values.js";
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, callTaking, descendants, dottedName, type CallNode } from "../syntax/nodes.js";
import type { Project } from "../syntax/project.js";
import { isReference } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";

const READS_FILE = /(^|\.)(readFile|readTextFile|readJson|readJSON)(Sync)?$|^Bun\.file$/;
const ASSISTANT_ROLE = /role["']?\s*[:=]\s*["']?assistant/;

const placesByProject = new WeakMap<Project, Set<ts.Node>>();

/** Whether run-time data is, or lies in, a list of a tracked file that ends with an assistant turn. */
export function isPrefillFromFile(data: Value): boolean {
  const { project } = sourceOf(data.node);
  const places = remember(placesByProject, project, () => placesOfPrefills(project));
  const whole = data.kind === "unknown" ? data.part?.of : undefined;
  return places.has(data.node) || (whole !== undefined && places.size > 0 && isPrefillFromFile(whole));
}

/** The code that such a list gets to. */
function placesOfPrefills(project: Project): Set<ts.Node> {
  const { workspace, search } = project;
  const isNamedByProgram = (file: string): boolean =>
    search.filesWithAny(file.split(/[\\/]/).slice(-2)).some((it) => !project.isTest(it));
  const prefilled = configFiles(workspace)
    .filter((it) => workspace.isTracked(it) && ASSISTANT_ROLE.test(workspace.raw(it)) && isNamedByProgram(it))
    .map((file) => ({ file, lists: prefilledLists(file, workspace.text(file) ?? "") }));
  const files = prefilled.filter(({ lists }) => lists.length > 0);
  const readers =
    files.length > 0 ? project.programAt(search.filesMatching(/\bread\w*(File|Json|JSON)|Bun\.file/)) : [];
  const reads = readers.flatMap(({ calls }) => calls).filter((call) => READS_FILE.test(dottedName(call.expression)));
  const frame = anywhereIn(project);
  const paths = reads.map((read) => ({ read, pieces: piecesOfPath(read) }));
  const starts = files.flatMap(({ file, lists }) => {
    const parsed = paths.filter(({ pieces }) => mayName(pieces, file)).flatMap(({ read }) => parsedFrom(read));
    return parsed.flatMap((node) => lists.map((keys) => ({ node, frame, path: keys.map(String) })));
  });
  return new Set(follow(starts).holders.map(({ node }) => node));
}

function prefilledLists(file: string, text: string): KeyPath[] {
  const format = formatOf(file);
  const roles =
    (format && scalarsOf(format, text))?.filter(({ isKey, path }) => !isKey && path.at(-1) === "role") ?? [];
  const last = new Map(roles.map((role) => [JSON.stringify(role.path.slice(0, -2)), role]));
  return [...last.values()]
    .filter(({ start, end, path }) => typeof path.at(-2) === "number" && text.slice(start, end).includes("assistant"))
    .map(({ path }) => path.slice(0, -2));
}

function piecesOfPath({ arguments: given }: CallNode): string[] {
  return (given?.[0] ? textsIn(given[0], 2) : []).flatMap((text) => text.split("/"));
}

/** The path that is read names the file, or its folder and no other file. */
function mayName(pieces: readonly string[], file: string): boolean {
  const [name = "", folder = ""] = file.split(/[\\/]/).toReversed();
  return (
    pieces.includes(name) || (pieces.includes(folder) && !pieces.some((piece) => /\w\.(json|ya?ml|toml)$/.test(piece)))
  );
}

function textsIn(code: ts.Node, depth: number): string[] {
  const isText = (node: ts.Node): node is ts.LiteralLikeNode =>
    ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node);
  const names = depth > 0 ? descendants(code, ts.isIdentifier).filter(isReference) : [];
  const values = names.flatMap((name) => evaluate(name, anywhereIn(sourceOf(name).project)));
  return [
    ...descendants(code, isText).map(({ text }) => text),
    ...values.filter(({ kind }) => kind !== "function").flatMap(({ node }) => textsIn(node, depth - 1)),
  ];
}

/** The read itself, for one that parses, and the calls that are given its text. */
function parsedFrom(read: ts.Node): ts.Node[] {
  const texts = follow([{ node: read, frame: anywhereIn(sourceOf(read).project) }]).holders;
  const made = texts.flatMap(({ node }) => callTaking(node) ?? []);
  const converted = texts.flatMap(({ node }) => {
    const method = asMethodCall(node.parent.parent);
    return method?.receiver === node && /^(toString|text|json)$/.test(method.name) ? parsedFrom(method.call) : [];
  });
  return [read, ...made, ...converted];
}
