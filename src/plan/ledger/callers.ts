/** Which requests a piece of code makes, by itself or through the functions that it calls. */
import { anywhereAt } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { remember } from "../../model/remember.js";
import { filesOf } from "../../requests/program.js";
import { ts } from "../../syntax/compiler.js";
import {
  descendants,
  dottedName,
  enclosingFunction,
  isCall,
  isFunction,
  keyOf,
  stringOf,
  unwrap,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf, lookUp } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { distanceTo, filesReaching } from "./reach.js";

/** How many calls may lie between the code and the request's outermost call. */
const MAX_HOPS = 3;

const jobsByName = new WeakMap<Board, Map<string, Job[]>>();
const jobsByCall = new WeakMap<Board, Map<ts.Node, Job[]>>();

export function calleeName({ expression }: CallNode): string | undefined {
  const callee = unwrap(expression);
  return ts.isIdentifier(callee) ? callee.text : keyOf(callee);
}

/** The names of the functions around a node. */
export function functionNamesAround(node: ts.Node): string[] {
  const names: string[] = [];
  for (let it: ts.Node | undefined = node.parent; it; it = it.parent) {
    const name = isFunction(it) ? (keyOf(it) ?? keyOf(it.parent)) : undefined;
    if (name !== undefined) names.push(name);
  }
  return names;
}

function index<Key>(jobs: readonly Job[], keysOf: (job: Job) => Key[]): Map<Key, Job[]> {
  const byKey = new Map<Key, Job[]>();
  for (const job of jobs) for (const key of new Set(keysOf(job))) remember(byKey, key, () => []).push(job);
  return byKey;
}

/** The requests that have this call on their way. */
export function jobsAt(board: Board, call: ts.Node): Job[] {
  const levelsOf = ({ request }: Job): ts.Node[] => request.levels.map((level) => level.call);
  return remember(jobsByCall, board, () => index(board.jobs, levelsOf)).get(call) ?? [];
}

/** The requests that start in a function of the callee's name, in a file that the call's file reaches. */
function jobsNamedBy(board: Board, call: CallNode): Job[] {
  const namesOf = ({ request }: Job): string[] => functionNamesAround(request.outermostCall);
  const named = remember(jobsByName, board, () => index(board.jobs, namesOf)).get(calleeName(call) ?? "") ?? [];
  const { path } = sourceOf(call);
  return named.filter(
    ({ request }) => distanceTo(board.project, path, [sourceOf(request.outermostCall).path]) < Infinity,
  );
}

/** A function, or a method of `this` or of a module's constant. Other receivers take a search of all callers to learn. */
function callsByName({ expression }: CallNode): boolean {
  const callee = unwrap(expression);
  const receiver = ts.isPropertyAccessExpression(callee) ? unwrap(callee.expression) : callee;
  if (!ts.isIdentifier(receiver)) return receiver.getText().startsWith("this");
  const declaration = declarationOf(receiver);
  if (!declaration || ts.isParameter(declaration)) return false;
  return receiver === callee
    ? !ts.isBindingElement(declaration) || !enclosingFunction(declaration)
    : !enclosingFunction(declaration);
}

/** Whether the callee is imported from a file that leads to no request, and so is not worth parsing. */
function isFromAside(board: Board, call: CallNode): boolean {
  const [name = ""] = dottedName(call.expression).split(".");
  const imported = ts.findAncestor(lookUp(name, call), ts.isImportDeclaration);
  const { project, path } = sourceOf(call);
  const home = imported && project.resolver.resolve(stringOf(imported.moduleSpecifier) ?? "", path);
  if (home === undefined) return false;
  const leading = board.once(board, "files that lead to requests", () => {
    const files = new Set(board.jobs.flatMap(({ request }) => filesOf(request)));
    return new Set([...files].flatMap((file) => [...filesReaching(project, file).keys()]));
  });
  return !leading.has(home);
}

export function jobsBehind(board: Board, code: ts.Node, hops = MAX_HOPS): Job[] {
  return board.once(code, `jobs within ${hops}`, () => {
    const jobsOf = (call: CallNode): Job[] => {
      const direct = jobsAt(board, call);
      if (direct.length > 0) return direct;
      const named = jobsNamedBy(board, call);
      if (named.length > 0 || hops === 0 || !callsByName(call) || isFromAside(board, call)) return named;
      const callees = calleesOf(call, anywhereAt(call)).filter(({ kind }) => kind === "function");
      return callees.flatMap(({ node }) => jobsBehind(board, node, hops - 1));
    };
    return [...new Set(descendants(code, isCall).flatMap(jobsOf))];
  });
}
