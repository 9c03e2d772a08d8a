/** Where a reply's readers cannot be followed, it loses the added blocks as soon as it arrives. */
import type { Addition, Wanted } from "../../dialects/blocks.js";
import { newVariable } from "../../edits/code.js";
import { insertBefore, replace, unitOf, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { functionsCalledBy } from "../../flow/calls.js";
import type { Start } from "../../flow/flow.js";
import { givesEvents } from "../../requests/replies/channels.js";
import { isGenericAt } from "../../requests/replies/generic-client.js";
import { sendsResults } from "../../requests/replies/stored-turns.js";
import type { Request } from "../../requests/request.js";
import { isAlwaysRun } from "../../syntax/always-run.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  descendants,
  enclosingFunction,
  unwrap,
  wrapped,
  isAssignment,
  siblingsOf,
  statementOf,
} from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import { FOREIGN } from "../../syntax/types.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { mayComeBack, mayHaveThought, reasonsInToolLoop } from "./additions.js";
import { blockTest, mayNameThinking, withoutNarrowing } from "./block-code.js";
import { siteAt, type Site } from "./guard-site.js";
import { needOf } from "./own-handling.js";
import { ReplyView } from "./reply-view.js";
import { callStatement } from "./statements.js";

const RULE = "content-index";

export function filterReply(job: Job, board: Board, addition: Addition): boolean {
  const { request } = job;
  const site = firstSite(job);
  if (site && isFiltered(job, site, addition)) return true;
  const users = [...board.usersOf(site?.level.call ?? request.sink.call)];
  const wanted = isOneMessage(job) ? wantedBy(users, board, addition) : undefined;
  if (!wanted) return false;
  // Two insertions cannot both rewrite one `return`.
  const isTaken = site && !site.variable && ts.isReturnStatement(site.place) && users.some(({ aim }) => aim?.unforce);
  const edits = filterArgument(job, users, wanted) ?? (site && filterAt(job, board, site, wanted));
  if (isTaken || !board.allows(RULE, edits)) return false;
  const kept = wanted === "tool_use" ? "Keeps only the tool calls" : "Leaves out thinking blocks";
  const message = `${kept}: the reply goes on to code that was written without what can now come.`;
  job.fix(RULE, site?.holder.node ?? request.sink.call, message, edits);
  return true;
}

function filterAt({ request }: Job, board: Board, site: Site, wanted: Wanted): Edit[] | undefined {
  const view = new ReplyView(request, board, site);
  const { place } = site;
  if (site.nullable || !view.blocksHave("type")) return undefined;
  if (wanted === "not thinking" && !view.prelude && !mayNameThinking(request, view.blocks, place)) return undefined;
  const list = `${view.name}.content`;
  const test = blockTest(request.dialect, wanted, view.blocks, place);
  const isTyped = sourceOf(place).typed && !view.blocks.has("any");
  const search = `${list} = ${list}${view.hasList ? "." : "?."}filter`;
  const code = callStatement(search, [isTyped && wanted === "tool_use" ? withoutNarrowing(test) : test], place, 0);
  // The SDK's helpers give a list of two types at once, which no filter keeps.
  const isParsed = request.sink.answer === "stream" || asMethodCall(request.sink.call)?.name === "parse";
  const typed = isTyped && isParsed ? code.replace(/\)(;?)$/, `) as typeof ${list}$1`) : code;
  return [...site.insert(view.prelude + typed), ...view.widenings];
}

/** In `Response.json(await upstream.json())`, the reply gets a name first. */
function filterArgument({ request }: Job, users: readonly Job[], wanted: Wanted): Edit[] | undefined {
  // A guard is written around the same call.
  if (users.some(({ aim }) => aim?.unforce)) return undefined;
  const [origin, ...others] = request.reply.origins;
  const value = origin && others.length === 0 && !request.sink.sdk ? wrapped(origin.node) : undefined;
  const taker = value && ts.isAwaitExpression(value) ? callTaking(value) : undefined;
  if (!origin || !value || !taker || functionsCalledBy(taker, origin.frame).length > 0) return undefined;
  if (request.levels.some((level) => level.frame === origin.frame && isGenericAt(request, level))) return undefined;
  const unit = unitOf(value);
  if (!isAlwaysRun(value, unit) || descendants(unit, ts.isAwaitExpression).some(({ end }) => end <= value.pos))
    return undefined;
  const name = newVariable(["reply", "claudeReply"], unit, value);
  const { semi, pad } = styleAt(value);
  const type = `{${pad}content?: {${pad}type: string${pad}}[]${pad}}`;
  const given = sourceOf(value).typed ? `(${value.getText()}) as ${type}` : value.getText();
  const test = blockTest(request.dialect, wanted, FOREIGN, value);
  const filter = callStatement(`${name}.content = ${name}.content?.filter`, [test], unit, 0);
  return [...insertBefore(unit, `const ${name} = ${given}${semi}\n${filter}`), replace(value, name)];
}

function firstSite(job: Job): Site | undefined {
  const { request } = job;
  return isOneMessage(job) ? request.levels.toReversed().flatMap((it) => siteAt(request, it) ?? [])[0] : undefined;
}

/** Whether the reply has lost its thinking by the time that `read` runs. */
export function isFilteredBefore(job: Job, read: ts.Node): boolean {
  const comesBefore = ({ node }: Start): boolean =>
    isAssignment(node.parent) && (node.end <= read.pos || enclosingFunction(node) !== enclosingFunction(read));
  const site = job.request.reply.contentReads.some(comesBefore) ? firstSite(job) : undefined;
  return site !== undefined && isFiltered(job, site, "thinking");
}

/** No listener, event or later turn gets the blocks by another way. */
function isOneMessage({ request }: Job): boolean {
  const { sink, dialect, reply } = request;
  const isSingle = sink.answer === "message" || (sink.answer === "stream" && reply.origins.length === 1);
  return isSingle && givesEvents(request) === "never" && dialect.content.join() === "content";
}

/** What gives each of the requests the blocks that it got before. */
function wantedBy(users: readonly Job[], board: Board, addition: Addition): Wanted | undefined {
  const getsOnlyCalls = (user: Job): boolean =>
    user.request.alwaysForced && !user.request.mayForceServerTool && needOf(user, board) === "throw";
  const feedsToolLoop = (user: Job): boolean =>
    (reasonsInToolLoop(user) && isAnswered(user.request)) || mayComeBack(user, board);
  if (users.some(feedsToolLoop)) return undefined;
  if (users.every(getsOnlyCalls)) return "tool_use";
  return addition === "thinking" && !users.some(mayHaveThought) ? "not thinking" : undefined;
}

/** Its reply goes into a turn, or the request goes on from a turn with a call. */
function isAnswered(request: Request): boolean {
  const { reply } = request;
  return reply.replays.length > 0 || reply.listedWhole.length > 0 || sendsResults(request);
}

/** The author, or an earlier run, has put such a statement beside the reply's own. */
function isFiltered({ request: { reply } }: Job, site: Site, addition: Addition): boolean {
  const trail = reply.trailsOf(addition).find(({ specimen }) => specimen.role === "block");
  const beside = ts.isBlock(site.place) ? site.place.statements : siblingsOf(site.place);
  return reply.contentReads.some(({ node, frame }) => {
    const write = node.parent;
    const filter = isAssignment(write) && write.left === node ? asMethodCall(unwrap(write.right)) : undefined;
    if (filter?.name !== "filter") return false;
    const result = trail?.resultOf(filter.call.arguments[0], frame);
    const isAtSite =
      beside?.some((it) => it === write.parent) ||
      (!site.variable && contains(statementOf(site.place) ?? site.place, write));
    return isAtSite && result !== undefined && !result.value;
  });
}
