/** What the instruction and the guard need to say about a forced choice, at the place where each is written. */
import type { Forcing } from "../../dialects/dialect.js";
import { conditionCode, type Part } from "../../edits/code.js";
import { elementsOf } from "../../flow/arrays.js";
import { membersOf } from "../../flow/objects.js";
import { isPortable } from "../../flow/portable.js";
import { stringIn, type Value } from "../../flow/values.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, enclosingFunction, unwrap } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

export interface Demand {
  /** The tool, as text or as an expression; undefined for `any`. */
  name: Part | undefined;
  /** Code that is true when the choice is forced; undefined if it always is. */
  condition: string | undefined;
}

export function keepsForcing(user: Job): boolean {
  return !user.aim?.unforce && user.request.forcings.length > 0;
}

export function describe({ name }: Forcing): string {
  const known = name && stringIn(name);
  return name ? (known === undefined ? "the named tool" : `\`${known}\``) : "a tool";
}

/** Undefined if the name cannot be written at `place`. */
export function nameAt(
  { tools, dialect, levels }: Request,
  { name, value }: Forcing,
  place: ts.Node,
  /** The code goes behind the choice's own conditions, which may be what makes the name safe to read. */
  keepsConditions = false,
): { name: Part | undefined } | undefined {
  const [only] = tools.length === 1 && tools[0]?.certain ? tools : [];
  // `any` over one tool asks for that tool. In a shared helper it is another one for each caller.
  const isOwn = levels.length === 1;
  if (!name) return { name: only && isOwn ? stringIn(membersOf(only.values, ...dialect.toolName)) : undefined };
  const known = stringIn(name);
  const written = name[0]?.slots[0]?.value;
  const leansOnTest =
    written !== undefined && !keepsConditions && value.when.some(({ test }) => isNarrowedBy(written, test));
  if (written && !leansOnTest && !ts.isStringLiteralLike(unwrap(written)) && isPortable(written, place))
    return { name: { code: written.getText() } };
  return known === undefined ? undefined : { name: known };
}

function isNarrowedBy(expression: ts.Node, test: ts.Node | undefined): boolean {
  const [root] = descendants(expression, ts.isIdentifier);
  return test !== undefined && descendants(test, ts.isIdentifier).some(({ text }) => text === root?.text);
}

function ownDemands({ request }: Job, place: ts.Node, conditional: boolean): Demand[] | undefined {
  const { forcings, alwaysForced } = request;
  const demands = forcings.map((forcing): Demand | undefined => {
    const named = nameAt(request, forcing, place, conditional);
    const { when, node } = forcing.value;
    if (!named) return undefined;
    if (!conditional) return alwaysForced && forcings.length === 1 ? { ...named, condition: undefined } : undefined;
    // What a deeper wrapper has already decided for this caller is of no concern here.
    const own = when.filter(
      ({ test, settled }) => !settled || (test && enclosingFunction(test) === enclosingFunction(place)),
    );
    const canBeWritten = own.every(
      ({ test, equals }) => test && isPortable(test, place) && (!equals || isPortable(equals, place)),
    );
    const decidesHere = [node, ...forcing.value.slots.slice(-1).map((slot) => slot.node)].some(
      (it) => it.getSourceFile() === place.getSourceFile(),
    );
    return own.length > 0 && canBeWritten && decidesHere ? { ...named, condition: conditionCode(own) } : undefined;
  });
  return demands.every((demand) => demand !== undefined) ? demands : undefined;
}

function spell(demands: readonly Demand[] | undefined): string {
  return JSON.stringify(demands?.map(({ name, condition }) => [name, condition]));
}

/**
 * The demands of `job` as code for `place`, provided that the code is right for every request through `shared`.
 * `joins` tells whether another forced request wants such code there at all.
 */
export function demandsAt(
  job: Job,
  board: Board,
  place: ts.Node,
  shared: ts.Node,
  purpose: string,
  joins: (user: Job) => boolean = () => true,
): Demand[] | undefined {
  if (job.translation) return isPortable(job.translation.choice, place) ? [job.translation.demand] : undefined;
  for (const conditional of [false, true]) {
    const demands = ownDemands(job, place, conditional);
    if (!demands) continue;
    const spelled = spell(demands);
    const agrees = (user: Job): boolean => {
      if (user.request.forcings.length === 0) return conditional;
      if (user.status === "held" || user.status === "ignored" || !joins(user)) return false;
      const theirs = ownDemands(user, place, conditional);
      const isOtherBranch =
        conditional &&
        theirs !== undefined &&
        theirs.every(({ condition }) => demands.every((it) => it.condition !== condition));
      return spell(theirs) === spelled || (isOtherBranch && purpose === "guard");
    };
    if (!board.dissenter(shared, `${purpose} ${place.pos} ${spelled}`, agrees)) return demands;
  }
  return picksAmongTasks(job, board, shared, purpose, joins) ? [{ name: undefined, condition: undefined }] : undefined;
}

/** One call sends whichever row of a table it is given. Each row forces its only tool, so any tool means that one. */
function picksAmongTasks(
  job: Job,
  board: Board,
  shared: ts.Node,
  purpose: string,
  joins: (user: Job) => boolean,
): boolean {
  const { outermostCall } = job.request;
  const isTask = (user: Job): boolean =>
    user.aim?.unforce === true &&
    joins(user) &&
    user.request.outermostCall === outermostCall &&
    forcesItsOnlyTool(user.request);
  const isOneOfMany = job.request.forcings.length > 1 || board.usersOf(shared).size > 1;
  return isOneOfMany && isTask(job) && !board.dissenter(shared, `${purpose} of tasks ${outermostCall.pos}`, isTask);
}

function forcesItsOnlyTool(request: Request): boolean {
  const hasOne = (list: Value): boolean => {
    const [only, ...more] = list.kind === "array" ? elementsOf(list) : [];
    return only?.certain === true && more.length === 0;
  };
  return request.alwaysForced && request.field("tools").every(hasOne);
}
