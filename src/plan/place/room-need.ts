/** What a request needs a higher output limit for. */
import type { Change } from "../../dialects/change.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import { isCommentedOut } from "../../files/mentions.js";
import type { Project } from "../../syntax/project.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

export interface Room {
  /** Thinking counts against the limit on the model that the code names. */
  onGoal: boolean;
  /** It does on another model that can be set at run time. */
  onOthers: boolean;
  /** The same text takes more tokens. */
  forText: boolean;
}

/** What each request turns out to need room for. */
export type RoomOf = (user: Job) => Room | undefined;

/** The families whose current models cannot turn thinking off. */
const ALWAYS_THINKS = /claude-(?:[\d.-]+)?(?:opus|fable|mythos)|claude-sonnet-5[.-]6/;
const KEY_OF_FIGURES = /^[\w.:@-]+["']\s*:\s*(?:[{[]\s*(?:["']?\w+["']?\s*:\s*)?)?\d/;

export const OFF_ON_ONE_MODEL = `Where the model is set at run time, thinking is turned off for the new default alone. Before you set a model that always thinks, such as Opus 5.5, add about ${THINKING_ROOM} tokens to the output limit.`;

export function isForThinking(room: Room | undefined): boolean {
  return room !== undefined && (room.onGoal || room.onOthers);
}

/** `changes` are those that come into force. */
export function roomFor(job: Job, changes: readonly Change[], board: Board): Room | undefined {
  const forOthers = changes.flatMap((change) => (change.kind === "set" && change.forGoalOnly && change.next) || []);
  const wishes = changes.filter((change) => change.kind === "leave-room");
  const forThinking = wishes.filter(({ thinks }) => thinks);
  const room = {
    onGoal: forThinking.some((wish) => !forOthers.includes(wish)),
    onOthers: forThinking.some((wish) => forOthers.includes(wish)) && mayMeetThinker(job, board),
    forText: wishes.length > forThinking.length,
  };
  return isForThinking(room) || room.forText ? room : undefined;
}

/**
 * A model that is deployed today behaves as before, unless the edits lift the forcing or the setting that kept it from
 * thinking. A model that is deployed later is one of those that the project offers or sets.
 */
function mayMeetThinker({ aim }: Job, board: Board): boolean {
  if (aim && (aim.unforce || aim.badThinking.length > 0)) return true;
  return board.once(board, "names a model that always thinks", () => namesThinker(board.project));
}

function namesThinker(project: Project): boolean {
  const { workspace, search } = project;
  const files = [...search.filesMatching(ALWAYS_THINKS, "claude-"), ...workspace.configs, ...workspace.ignoredEnvFiles];
  return files.some((path) => !project.isTest(path) && hasLiveThinker(workspace.raw(path)));
}

/** A comment sets nothing, and neither does the key of a row of figures. */
function hasLiveThinker(text: string): boolean {
  return [...text.matchAll(new RegExp(ALWAYS_THINKS, "g"))].some(
    ({ index }) => !isCommentedOut(text, index) && !KEY_OF_FIGURES.test(text.slice(index, index + 200)),
  );
}
