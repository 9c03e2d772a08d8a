/** Turns sinks into requests: one for each caller that decides a setting, and for each model that it can use. */
import { namesClaude } from "../dialects/common/ids.js";
import { SAMPLING_FIELDS, type Level } from "../dialects/dialect.js";
import { FINDERS, LAST_RESORT } from "../dialects/index.js";
import type { Finder, Sink, Step } from "../dialects/sink.js";
import { anywhereAt, withoutCallersAt } from "../flow/anywhere.js";
import { callersOf } from "../flow/callers.js";
import { functionsCalledBy } from "../flow/calls.js";
import { settle, testsToReach } from "../flow/conditions.js";
import { membersOf } from "../flow/objects.js";
import { rowsLeadingTo } from "../flow/rows.js";
import { enter, Frame, type Root } from "../flow/frames.js";
import { commonSlots, isNullish, stringIn, type Value } from "../flow/values.js";
import { uniqueBy } from "../model/unique.js";
import type { Gap } from "../syntax/answer.js";
import { contains, type CallNode, type FunctionNode } from "../syntax/nodes.js";
import type { Project } from "../syntax/project.js";
import { sourceOf } from "../syntax/source.js";
import { allowanceOf, STEPS_PER_PATH } from "./allowance.js";
import { isUnservedAt } from "./ids/foreign.js";
import { mayBeGivenAPick } from "./ids/offers.js";
import { Request } from "./request.js";

/** Wrappers deeper than this count as called from outside. */
const MAX_STEPS = 8;
/** Paths multiply with depth, so past this many wrappers a sink may be split only so often. */
const SHALLOW_STEPS = 3;
const MAX_DEEP_SPLITS = 40;
/** Each rough request sees the settings of all ids, so a longer list of them counts as chosen at run time. */
const MAX_ROUGH_IDS = 50;

interface Search {
  /** Leave out the paths whose conditions rule the sink out. */
  prunes: boolean;
  deepSplits: number;
  /** Messages come from far and wide, and tell callers apart only where some caller ends them with a prefill. */
  mayPrefill: boolean;
}

export function findSinks(project: Project, candidates: readonly string[]): Sink[] {
  const foundBy = (finder: Finder, paths: readonly string[]): Sink[] => {
    // What a framework sends is what its users ask for, and their calls are the requests.
    const own = finder.among(paths, project).filter((path) => !project.packages.isInFrameworkSource(path));
    return project.sourcesAt(own).flatMap((source) => finder.find(source));
  };
  const usual = FINDERS.flatMap((finder) => foundBy(finder, candidates));
  const calls = new Set(usual.flatMap((sink) => [sink, ...(sink.steps ?? [])]).map(({ call }) => call));
  const sending = new Set([...calls].map((call) => sourceOf(call).path));
  const others = foundBy(
    LAST_RESORT,
    candidates.filter((path) => !sending.has(path)),
  );
  const sinks = [...usual, ...others.filter(({ call }) => !calls.has(call))];
  return [...new Map(sinks.map((sink) => [keyOf(sink), sink])).values()];
}

/** One request for each model, whoever calls: all that can be said of a call whose paths are too many to follow. */
export function roughRequestsOf(sink: Sink): Request[] {
  const lostCallers: Gap[] = [{ kind: "limit", at: sink.call }];
  return requestsAt(sink, sink.steps ?? [], anywhereAt(sink.call)).flatMap((request) => {
    const ids = writtenIds(request.field("model")).filter(namesClaude);
    const on = (id: Value | undefined): Request => new Request(sink, request.levels, request.body, id, { lostCallers });
    return ids.length > 0 && ids.length <= MAX_ROUGH_IDS ? ids.map(on) : on(undefined);
  });
}

function writtenIds(models: readonly Value[]): Value[] {
  return uniqueBy(
    models.filter((value) => stringIn([value])),
    ({ node }) => node,
  );
}

export function requestsOf(sink: Sink): Request[] {
  const steps = sink.steps ?? [];
  const mayPrefill = requestsAt(sink, steps, anywhereAt(sink.call)).some(({ prefill }) => prefill);
  const search = (prunes: boolean): Request[] =>
    requestsThrough(sink, steps, [], { prunes, mayPrefill, deepSplits: MAX_DEEP_SPLITS });
  const taken = search(true);
  // A sink that no caller reaches today must still be valid on the models that it shares with the others.
  return taken.length > 0 ? taken : search(false);
}

/** One call may run either of two methods, whose replies are read in different ways. */
function keyOf(sink: Sink): string {
  const calls = [...(sink.steps ?? []), sink].map(({ call }) => `${sourceOf(call).path}:${call.end}`);
  return [...calls, sink.answer].join();
}

/** Undefined if a call on the path turns out to run another function. */
function levelsOf(sink: Sink, steps: readonly Step[], root: Frame): Level[] | undefined {
  const levels: Level[] = [];
  let frame = root;
  for (const { call, fn } of steps) {
    levels.push({ call, frame });
    const callees = functionsCalledBy(call, frame);
    const callee = callees.find((candidate) => candidate.fn === fn);
    if (callees.length > 0 && !callee) return undefined;
    frame = enter(fn, call, frame, callee?.closure);
  }
  return [...levels, { call: sink.call, frame }];
}

function requestsAt(sink: Sink, steps: readonly Step[], root: Frame): Request[] {
  const levels = levelsOf(sink, steps, root);
  if (!levels) return [];
  const bodies = sink.bodies((levels.at(-1) as Level).frame).filter((body) => !isNullish(body));
  return bodies.map((body) => new Request(sink, levels, body, undefined));
}

function isRuledOut({ call, frame }: Level): boolean {
  return !settle(testsToReach(call), frame);
}

/** `unseen` are the functions that this path takes to be called from outside the project. */
function requestsThrough(
  sink: Sink,
  steps: readonly Step[],
  unseen: readonly FunctionNode[],
  search: Search,
  lostCallers: readonly Gap[] = [],
): Request[] {
  if (
    search.prunes &&
    steps.length > 0 &&
    (levelsOf(sink, steps, withoutCallersAt(sink.call))?.some(isRuledOut) ?? true)
  )
    return [];
  const calls = [...steps, sink].map(({ call }) => call);
  const needed = new Set<FunctionNode>();
  const need = (fn: FunctionNode): unknown => unseen.includes(fn) || needed.add(fn);
  const stopsAt: Root["stopsAt"] = (fn, way) => {
    const isOnPath = calls.some((call) => contains(fn, call));
    // Far from the sink, a parameter that only a condition or a call looks at is not worth a split.
    if (isOnPath && (way === "out" || steps.length < SHALLOW_STEPS - 1)) need(fn);
    return isOnPath;
  };
  const mayPrefill = search.mayPrefill && requestsAt(sink, steps, anywhereAt(sink.call)).some(({ prefill }) => prefill);
  for (const value of requestsAt(sink, steps, new Frame({ stopsAt })).flatMap((request) =>
    settingsOf(request, mayPrefill),
  )) {
    if (value.kind === "unknown" && value.givenTo) need(value.givenTo);
  }
  const [fn] = [...needed].sort((a, b) => a.getFullWidth() - b.getFullWidth());
  if (!fn) {
    const requests = perModel(sink, steps, { stopsAt: (it) => unseen.includes(it) }, lostCallers);
    // A router hands each id only to the client whose branch it picks.
    const isTaken = ({ frame, levels }: Request): boolean => !frame.root.pin || !levels.some(isRuledOut);
    return search.prunes ? requests.filter(isTaken) : requests;
  }

  const goesOn = steps.length < SHALLOW_STEPS || (steps.length < MAX_STEPS && search.deepSplits-- > 0);
  const callers = goesOn ? callersOf(fn) : { calls: [], open: true, gaps: [{ kind: "limit", at: fn }] satisfies Gap[] };
  // One turn of a recursion shows what all later ones can pass.
  const recurs = (call: CallNode, path: readonly Step[]): boolean => path.some((step) => contains(step.fn, call));
  const hasRecurred = steps.some(({ call }, index) => recurs(call, steps.slice(index)));
  const outer = callers.calls.filter((call) =>
    !recurs(call, steps) ? !(hasRecurred && contains(fn, call)) : !hasRecurred && steps.length === 1,
  );
  return [
    ...outer.flatMap((call) => requestsThrough(sink, [{ call, fn }, ...steps], unseen, search, lostCallers)),
    ...(callers.open || callers.gaps.length > 0 || callers.calls.every((call) => contains(fn, call))
      ? requestsThrough(sink, steps, [...unseen, fn], search, [...lostCallers, ...callers.gaps])
      : []),
  ];
}

/** Reads all that the rules decide by, to learn which callers it depends on. */
function settingsOf(request: Request, mayPrefill: boolean): Value[] {
  const fields = ["model", "choice", "tools", "thinking", "maxTokens", "effort", ...SAMPLING_FIELDS] as const;
  const values = [
    ...fields.flatMap((field) => request.field(field)),
    ...membersOf([...request.sent("choice"), ...request.sent("thinking")], "type"),
    ...request.tools.flatMap((tool) => tool.values),
    ...request.at(["stream"]),
    ...(mayPrefill ? request.field("messages") : []),
  ];
  // Each caller that is handed a forced reply may deal with a missing call in its own way.
  // oxlint-disable-next-line typescript/no-meaningless-void-operator -- the getter follows the reply to those callers
  if (request.forcings.length > 0 && !request.dialect.framework) void request.reply;
  return values;
}

function perModel(sink: Sink, steps: readonly Step[], root: Root, lostCallers: readonly Gap[]): Request[] {
  const on = ({ levels, body }: Request, idValue: Value | undefined): Request => {
    allowanceOf(sink).steps += STEPS_PER_PATH;
    return new Request(sink, levels, body, idValue, { lostCallers });
  };
  return requestsAt(sink, steps, new Frame(root)).flatMap((request, index) => {
    const models = request.field("model");
    const ids = writtenIds(models);
    // Other providers' models all count alike, so one stands for the rest.
    const foreign = ids.filter((value) => !namesClaude(value));
    // What is set at run time can be a Claude model although every default is another provider's.
    if (foreign.length > 0 && foreign.length === ids.length && request.runtimeIds.length > 0)
      return [on(request, undefined), ...(sink.shared ? [on(request, foreign[0])] : [])];
    const picked = mayBeGivenAPick(request, ids.filter(namesClaude)) ? [on(request, undefined)] : [];
    if (ids.length <= 1 && (picked.length > 0 || !ids[0]?.when.length)) return [...picked, on(request, ids[0])];
    const among = new Set(ids.map(({ node }) => node));
    const expressions = request.runtimeIds.length > 0 ? [] : commonSlots(models).map(({ value }) => value);
    const written = ids
      .filter((value) => foreign.indexOf(value) <= 0 && (foreign.length === ids.length || !isUnservedAt(sink, value)))
      .flatMap((idValue) => {
        // A row that has no request of its own must stay in the others'.
        const rows = request.runtimeIds.length > 0 || foreign.includes(idValue) ? [] : rowsLeadingTo(idValue, models);
        const pin = { chosen: idValue, among, expressions, rows };
        const pinned = requestsAt(sink, steps, new Frame({ ...root, pin }))[index];
        return pinned ? [on(pinned, idValue)] : [];
      });
    return [...picked, ...written];
  });
}
