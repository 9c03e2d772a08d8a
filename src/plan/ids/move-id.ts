/** Moves a request's id where it is written, if everything that depends on it can follow. */
import { goalOf } from "../../claude/goal.js";
import { apiIdsOf, findMisdated, findModel, respell, type Model } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { splice } from "../../edits/edit.js";
import { scalarsIn } from "../../flow/compute.js";
import { pastLimits } from "../../flow/far.js";
import { readsOf } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { followWithDerived } from "../../requests/ids/derived.js";
import { gatesOf } from "../../requests/ids/gates.js";
import { entryOf } from "../../requests/ids/menu.js";
import type { Move } from "../../requests/ids/move.js";
import { originsOf, type Origin } from "../../requests/ids/origins.js";
import { readBacks } from "../../requests/ids/read-backs.js";
import type { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { holdMarker } from "../markers.js";
import { followId, moveValue, surroundingsOfId, usesOf } from "./follow-id.js";
import { applyTo, fixed, following, joined, type Following } from "./following.js";
import { moveDefaults, offer } from "./leftover.js";
import { loosePrices } from "./loose-prices.js";
import { isFromClient, reportSources } from "./run-time.js";
import { checkProfiles, spellingHolds } from "./spelling.js";
import { moveAdvisors } from "./advisors.js";
import { unparsedKeys } from "./unparsed-keys.js";
import { soleLiterals, unmatchedPatterns } from "./patterns.js";
import { versionTests } from "./version-tests.js";

export function model(job: Job, intent: Intent, board: Board): void {
  const { idValue, id: from, model: known, isRetired, runtimeIds } = job.request;
  const { goal, newId, addedId } = intent;
  const { keepModel } = board.options;
  moveAdvisors(job, intent, board);
  const sources = runtimeIds.filter((source) => source !== idValue);
  const derived = keepModel
    ? []
    : sources.filter((source) => moveOrigins(job, intent, board, source) || movesWithOthers(source, board));
  reportSources(
    job,
    intent,
    board,
    sources.filter((source) => !derived.includes(source)),
  );
  if (!idValue || from === undefined || !known) return;

  if (keepModel && isRetired) {
    const message = `${from} is retired, so this request fails until it moves. Run without --keep-model.`;
    job.review("model", idValue.node, message, holdMarker(`${from} is retired: move it to ${goal.id}.`));
  } else if (newId !== undefined) {
    moveLiteral(job, board, idValue.node, { from, to: newId, model: known, goal });
  } else if (addedId !== undefined) {
    offerInMenu(job, board, idValue.node, { from, to: addedId, model: known, goal });
  }
}

/** Under `--unsafe` the holds become findings, so the edits that can be made are drafted beside them. */
function carryOut(job: Job, plan: Following, move: Move): void {
  // The settings were judged with the code as it stands, so nothing that keeps one from the new id may let it through.
  const gates = plan.carried.length > 0 ? gatesOf(job.request) : [];
  const opened = plan.carried.filter((node) => gates.some((gate) => contains(gate, node) || contains(node, gate)));
  for (const hold of [...plan.holds, ...opened.map((node) => holdOf("gate-opens", node, move))]) job.hold(hold);
  applyTo(job, plan);
}

/** A request that the id may also be sent by, and that could not bear the new one. */
function unreadyUser(board: Board, literal: ts.Node, move: Move): Job | undefined {
  const isPosted = usesOf(board, literal, move).posts.length > 0;
  const isReady = ({ status, request, aim }: Job): boolean => {
    if (request.runtimeIds.length === 0) return true;
    if (request.lostCallers.length > 0) return false;
    // What a route is posted cannot be an id that is never posted, although both pass through one factory.
    if (!isPosted && status === "idle" && request.runtimeIds.every(isFromClient)) return true;
    if (status === "idle") return request.model?.forcing !== true;
    return aim?.suits.includes(move.goal) === true;
  };
  const ownCalls = new Set<ts.Node>(
    [...board.usersOf(literal)].flatMap(({ request }) => request.levels.map(({ call }) => call)),
  );
  const isFree = ({ status, request }: Job): boolean => status !== "held" || request.id !== undefined;
  for (const sink of usesOf(board, literal, move).sinks) {
    const listed = ownCalls.has(sink);
    const agrees = (user: Job): boolean => isFree(user) && (listed || isReady(user));
    const other = board.dissenter(sink, `ready for ${move.goal.id} ${listed} ${isPosted}`, agrees);
    if (other) return other;
  }
  const lost = board.lostCalls.reachedBy(pastLimits(followWithDerived(literal).flow));
  return lost.find(({ status, request }) => status === "held" && request.runtimeIds.length > 0);
}

function moveLiteral(job: Job, board: Board, literal: ts.Node, move: Move): void {
  const { request } = job;
  const { to } = move;
  if (request.platform === "foundry") job.hold(holdOf("foundry-deployment", literal, { to }));
  for (const hold of spellingHolds(literal, move, request.sink)) job.hold(hold);
  const other =
    board.dissenter(literal, `moves to ${to}`, (user) => user.aim?.newId === to) ??
    board.once(literal, "unready user", () => unreadyUser(board, literal, move));
  if (other) return board.holdFor(job, other, "model", literal, "model id");

  const own = board.once(literal, `moved to ${to}`, () => moveValue(board, literal, move, messageOf(job, move)));
  const unseen = board.once(literal, `unseen uses ${to}`, () => unseenUses(board, literal, move));
  const files = new Set([literal, ...request.levels.map(({ call }) => call)].map((node) => node.getSourceFile()));
  carryOut(job, joined([unseen, own, echoesOf(job, board, move), loosePrices(board, [...files], move)]), move);
  job.settings.set("model", to);
  hintAtTwin(job, board, literal, move);
}

export function unseenUses(board: Board, literal: ts.Node, move: Move): Following {
  const near = surroundingsOfId(board, literal, move);
  const patterns = [...unmatchedPatterns(literal, move, near), ...soleLiterals(literal, move, near)];
  return joined([
    unparsedKeys(board, literal, move),
    following({ holds: [...versionTests(literal, move), ...patterns] }),
  ]);
}

/** The reply names the model too: in the Claude API's spelling and with its date, unless a router answers. */
export function echoesOf({ request }: Job, board: Board, move: Move): Following {
  const echoes = [...readsOf(request.reply.message.holders, "model").map(({ node }) => node), ...readBacks(request)];
  if (echoes.length === 0) return joined([]);
  const { model: known, goal } = move;
  const spellings = new Map([...apiIdsOf(known).map((id) => [id, goal.id] as const), [move.from, move.to]]);
  return joined([...spellings].map(([from, to]) => followId(board, echoes, { ...move, from, to })));
}

function messageOf({ request }: Job, { from, to }: Move): string {
  if (findMisdated(from)) return `${from} never existed, so its requests fail. Moved to ${to}.`;
  return request.isRetired ? `${from} is retired and its requests fail. Moved to ${to}.` : `Moved ${from} to ${to}.`;
}

function offerInMenu(job: Job, board: Board, literal: ts.Node, move: Move): void {
  const entry = entryOf(literal);
  const other = board.dissenter(literal, "not held", (user) => user.status !== "held");
  if (other) return board.holdFor(job, other, "model", literal, "list of models");
  if (entry)
    carryOut(
      job,
      joined([offer(board, entry, move), moveDefaults(board, entry, move), echoesOf(job, board, move)]),
      move,
    );
}

/** Whether the source is made from ids that are written in the code, which then move. */
function moveOrigins(job: Job, intent: Intent, board: Board, source: Value): boolean {
  const moves = originsOf(source).flatMap(({ node, id }) => {
    const known = modelMeantBy(id) as Model;
    const goal = goalOf(known, board.options);
    const isFree = board.usersOf(node).size === 0 && !entryOf(node);
    if (!goal || goal === known || !intent.suits.includes(goal) || !isFree) return [];
    return [
      { node, move: { from: id, to: respell(id, goal, { router: job.request.sink.router }), model: known, goal } },
    ];
  });
  if (moves.length === 0) return false;
  const other = board.jobs.find(
    ({ status, request }) =>
      status === "held" &&
      request.runtimeIds.some((it) => originsOf(it).some(({ node }) => moves.some((move) => move.node === node))),
  );
  for (const { node, move } of moves) {
    if (other) board.holdFor(job, other, "model", node, "model id");
    checkProfiles(job, source, node, move);
    const own = splice(node, node.end - 1 - move.from.length, node.end - 1, move.to);
    carryOut(
      job,
      joined([fixed(node, `Moved ${move.from} to ${move.to}.`, [own]), followId(board, [node], move)]),
      move,
    );
  }
  return true;
}

/** Whether the source is made from nothing but ids that move for other requests, whose proof has checked what is made of them. */
function movesWithOthers(source: Value, board: Board): boolean {
  const moves = ({ node }: Origin): boolean => [...board.usersOf(node)].some(({ aim }) => aim?.newId !== undefined);
  const origins = originsOf(source);
  return origins.length > 0 && origins.every(moves) && scalarsIn([source]) !== undefined;
}

/** Two ids that the request chooses between can have one target. */
function hintAtTwin(job: Job, board: Board, literal: ts.Node, { from, to, goal }: Move): void {
  const isTwin = (id: string): boolean =>
    id !== from && findModel(id) !== undefined && goalOf(findModel(id), board.options) === goal;
  if (!job.request.field("model").some((it) => it.kind === "literal" && isTwin(String(it.value)))) return;
  job.hint(
    "model",
    literal,
    `This and the other id that can be chosen here both become ${to}, so the choice no longer matters.`,
  );
}
