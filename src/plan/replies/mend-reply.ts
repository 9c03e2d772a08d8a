/** Where a reply's readers cannot be followed, it loses the added blocks as soon as it arrives. */
import type { Addition, Wanted } from "../../dialects/blocks.js";
import type { Start } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { givesEvents } from "../../requests/replies/channels.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, contains, isAssignment, siblingsOf, statementOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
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
  if (!site || site.nullable) return false;
  if (isFiltered(job, site, addition)) return true;
  const users = [...board.usersOf(site.level.call)];
  // Two insertions cannot both rewrite one `return`.
  const isTaken = !site.variable && ts.isReturnStatement(site.place) && users.some(({ aim }) => aim?.unforce);
  const view = new ReplyView(request, board, site);
  const wanted = wantedBy(users, board, addition);
  if (!wanted || isTaken || view.prelude || !view.blocksHave("type")) return false;
  if (wanted === "not thinking" && !mayNameThinking(request, view.blocks, site.place)) return false;

  const list = `${view.name}.content`;
  const test = blockTest(request.dialect, wanted, view.blocks, site.place);
  const isNarrowed = wanted === "tool_use" && sourceOf(site.place).typed && !view.blocks.has("any");
  const search = `${list} = ${list}${view.hasList ? "." : "?."}filter`;
  const code = callStatement(search, [isNarrowed ? withoutNarrowing(test) : test], site.place, 0);
  const edits = [...site.insert(code), ...view.widenings];
  if (!board.allows(RULE, edits)) return false;
  const kept = wanted === "tool_use" ? "Keeps only the tool calls" : "Leaves out thinking blocks";
  job.fix(
    RULE,
    site.holder.node,
    `${kept}: the reply goes on to code that was written without what can now come.`,
    edits,
  );
  return true;
}

function firstSite(job: Job): Site | undefined {
  const { request } = job;
  return isOneMessage(job) ? request.levels.toReversed().flatMap((it) => siteAt(request, it) ?? [])[0] : undefined;
}

/** Whether the reply has lost its thinking by the time that `read` runs. */
export function isFilteredBefore(job: Job, read: ts.Node): boolean {
  const comesBefore = ({ node }: Start): boolean =>
    isAssignment(node.parent) && node.end <= read.pos && contains(node.parent.parent.parent, read);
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
function isAnswered({ reply, turns }: Request): boolean {
  const isResult = ({ node }: Value): boolean => node.getText().includes("tool_result");
  return reply.replays.length > 0 || reply.listedWhole.length > 0 || turns.some(isResult);
}

/** The author, or an earlier run, has put such a statement beside the reply's own. */
function isFiltered({ request: { reply } }: Job, site: Site, addition: Addition): boolean {
  const trail = reply.trailsOf(addition).find(({ specimen }) => specimen.role === "block");
  const beside = ts.isBlock(site.place) ? site.place.statements : siblingsOf(site.place);
  return reply.contentReads.some(({ node, frame }) => {
    const write = node.parent;
    const filter = isAssignment(write) && write.left === node ? asMethodCall(write.right) : undefined;
    if (filter?.name !== "filter") return false;
    const result = trail?.resultOf(filter.call.arguments[0], frame);
    const isAtSite =
      beside?.some((it) => it === write.parent) ||
      (!site.variable && contains(statementOf(site.place) ?? site.place, write));
    return isAtSite && result !== undefined && !result.value;
  });
}
