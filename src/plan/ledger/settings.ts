/** Rejected settings that the plan does not account for, and that may go out with a request that it changes. */
import type { Model } from "../../claude/models.js";
import type { Field } from "../../dialects/dialect.js";
import { holdOf } from "../../dialects/hold.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { isNullish, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { goesToOtherProvider } from "../../requests/ids/foreign.js";
import { filesOf } from "../../requests/program.js";
import { ts } from "../../syntax/compiler.js";
import { isAccess, isAssignment, keyOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf, spellingsOf, type Source } from "../../syntax/source.js";
import type { Job } from "../job.js";
import { RULE, type Book } from "./book.js";
import { unseenSwitchOf } from "./flags.js";
import { filesReaching } from "./reach.js";
import { SENT_KEYS, SETTING_WORD, isRejected } from "./rejected.js";
import { isOtherProviders, mayReach, type Hit } from "./routes.js";

const RULES = { tool_choice: "forced-tool-choice", thinking: "thinking" } as const;

export function accountForSettings(book: Book): void {
  const { board, survey } = book;
  const moving = board.jobs.flatMap((job) => {
    // A request that is on its new model already gets the same search, so that every run finds the same.
    const goal = job.aim?.goal ?? (job.status === "idle" ? job.request.model : undefined);
    return goal && !goal.sampling && !board.options.keepModel ? { job, goal } : [];
  });
  const { project } = board;
  const homes = new Map(moving.map(({ job }) => [job, homesOf(job)]));
  const near = filesNear(project, new Set([...homes.values()].flat()));
  let seen: Set<ts.Node> | undefined;
  for (const hit of project.sourcesMatching([...near], SETTING_WORD).flatMap(hitsIn)) {
    const { path } = sourceOf(hit.node);
    if (survey.isEdited(path, hit.node.getStart()) || survey.isEdited(path, hit.value.getStart())) continue;
    if ((seen ??= nodesOfRequests(board.jobs)).has(hit.node) || board.isIgnored(hit.node, RULE)) continue;
    if (isOtherProviders(hit) || goesToOtherProvider(hit.node, anywhereAt(hit.node))) continue;
    for (const { job, goal } of moving) {
      const isClose = homes.get(job)?.some((home) => isNear(project, path, home));
      if (isClose && isRejected(hit.sentKey, hit.value, goal) && mayReach(board, hit, job)) stop(book, job, hit, goal);
    }
  }
}

/** The request's own files, and that of its id. */
function homesOf({ request }: Job): string[] {
  return [...filesOf(request), ...(request.idValue ? [sourceOf(request.idValue.node).path] : [])];
}

function filesNear(project: Project, homes: ReadonlySet<string>): Set<string> {
  const near = new Set<string>();
  for (const home of homes) {
    for (const path of [...filesReaching(project, home).keys(), ...importsOf(project.source(home))]) {
      if (!near.has(path) && isNear(project, path, home)) near.add(path);
    }
  }
  return near;
}

/** Whether the file is `home`, reaches it or is imported by it. Other files' tests send nothing. */
function isNear(project: Project, path: string, home: string): boolean {
  if (path === home) return true;
  if (project.isTest(path)) return false;
  return filesReaching(project, home).has(path) || importsOf(project.source(home)).includes(path);
}

const importsBySource = new WeakMap<Source, string[]>();

function importsOf(source: Source | undefined): string[] {
  if (!source) return [];
  return remember(importsBySource, source, () =>
    source.file.statements.flatMap((statement) => {
      const specifier = ts.isImportDeclaration(statement) ? statement.moduleSpecifier : undefined;
      const isNamed = specifier !== undefined && ts.isStringLiteral(specifier);
      return (isNamed && source.project.resolver.resolve(specifier.text, source.path)) || [];
    }),
  );
}

const hitsBySource = new WeakMap<Source, Hit[]>();

/** The properties and assignments that give one of the keys a value. Types and reads are none. */
function hitsIn(source: Source): Hit[] {
  return remember(hitsBySource, source, () =>
    [...SENT_KEYS].flatMap(([key, sentKey]) =>
      spellingsOf(source, key).flatMap(({ parent }): Hit[] => {
        if (keyOf(parent) !== key) return [];
        const write = parent.parent;
        if (isAccess(parent) && isAssignment(write) && write.left === parent) {
          return [{ key, sentKey, node: write, value: write.right }];
        }
        const value = ts.isObjectLiteralElement(parent) ? valueOfProperty(parent) : undefined;
        return value ? [{ key, sentKey, node: parent, value }] : [];
      }),
    ),
  );
}

/** What the analysis read as a part of some request, and so has a plan for. */
function nodesOfRequests(jobs: readonly Job[]): Set<ts.Node> {
  const nodes = new Set<ts.Node>();
  for (const { request } of jobs) {
    for (const field of Object.keys(request.dialect.paths) as Field[]) {
      const sent = new Set(request.sent(field));
      const isAccountedFor = (value: Value): boolean =>
        sent.has(value) || isNullish(value) || !value.slots.some(({ node }) => unseenSwitchOf(node));
      for (const { slots } of request.field(field).filter(isAccountedFor))
        for (const { node } of slots) nodes.add(node);
    }
  }
  return nodes;
}

function stop(book: Book, job: Job, { key, sentKey, node }: Hit, goal: Model): void {
  const rule = RULES[sentKey as keyof typeof RULES] ?? "sampling";
  const hold = holdOf("leftover-setting", node, { key, target: goal.id }, rule);
  if (job.aim && !book.board.options.unsafe) job.hold(hold);
  else if (job.aim || book.board.project.workspace.includes(sourceOf(node).path))
    book.note("review", node, `${hold.reason} ${hold.step}`);
}
