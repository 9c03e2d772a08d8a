import type { Model, ThinkingType } from "../claude/models.js";
import type { Value } from "../flow/values.js";
import type { Field } from "./dialect.js";

/** Where one request is going. */
export interface Target {
  /** Where the migration leads, in one step or in two. */
  goal: Model;
  /** The models that the edited request must be valid on. */
  suits: Model[];
  /** The model is known only at run time. */
  runtime: boolean;
  /** The id to write, if it changes. */
  newId: string | undefined;
  /** The id that a picker gains beside this one, which stays. */
  addedId?: string;
  /** The first step of a rollout, in which no id moves. */
  keepsModel: boolean;
}

/** What the rules ask of one request, in no dialect's spelling. */
export interface Needs {
  unforce: boolean;
  dropSampling: Field[];
  /** The `thinking` values that a model in `suits` rejects. */
  badThinking: Value[];
  /** It did not think before, and would now. */
  startsThinking: boolean;
  /** The `thinking` type that stops that on every model in `suits`. */
  off: ThinkingType | undefined;
  /** The same for the id that is written in the code, which a run-time model may or may not be. */
  offOnGoal: ThinkingType | undefined;
  /** Text takes more tokens on the goal, and a forced call had no slack to give. */
  needsTextRoom: boolean;
  /** An old id stands in an advisor tool, or in a piece that the model is put together from. */
  namesOldModel: boolean;
}

export type Intent = Target & Needs;

export const NO_NEEDS: Needs = {
  unforce: false,
  dropSampling: [],
  badThinking: [],
  startsThinking: false,
  off: undefined,
  offOnGoal: undefined,
  needsTextRoom: false,
  namesOldModel: false,
};

/** The output tokens that thinking at a low effort is given. */
export const THINKING_ROOM = 4000;
