import { ts } from "../../syntax/compiler.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import { descendants, enclosingFunction } from "../../syntax/nodes.js";
import type { Request } from "../../requests/request.js";
import { commonHoles, commonSlots, isNullish, type Hole } from "../../flow/values.js";
import { objectCode } from "../../edits/code.js";
import { addItem, type Edit } from "../../edits/edit.js";
import { addProperty, allowKey, anchorIn } from "../../edits/typed.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import type { Field } from "../../dialects/dialect.js";
import { innermostFirst, modelGate, type Gate } from "./places.js";

interface Setting {
  field: Field;
  /** Tells this setting from others in the board's cache. */
  question: string;
  wants(user: Job): boolean;
  /** The user sends its own value, so an added one never reaches the API. */
  overrides(user: Job): boolean;
  /** The SDK's type has no such key, so only a spread can carry it. */
  lacksKey?(object: ts.Node): boolean;
  code(container: ts.Node): string;
  /** For a member added to the project's own type. */
  type: string;
  widen?(hole: Hole): Edit[];
}

const NEIGHBOURS = ["model", "modelId", "max_tokens", "inferenceConfig"];

/** Edits that give a request a field that it lacks, and give it to no request that does not want it. */
export function addSetting(job: Job, board: Board, setting: Setting): Edit[] | undefined {
  const { request } = job;
  // With a run-time model, the setting can only be tied to the default; it may be already.
  if (job.aim?.runtime && (job.finalId === undefined || request.isGated(setting.field))) return undefined;
  const path = request.dialect.paths[setting.field];
  const depth = path.findIndex((_, index) => request.at(path.slice(0, index + 1)).some(isNullish));
  const nested = depth < 0 ? [] : path.slice(depth + 1);
  const holes =
    depth < 0
      ? holesLeftByRemoval(job, setting.field)
      : innermostFirst(commonHoles(request.at(path.slice(0, depth + 1))), board);
  const type = nested.reduceRight((inner, key) => `{ ${key}: ${inner} }`, setting.type);
  const codeAt = (object: ts.Node): string =>
    nested.reduceRight((inner, key) => objectCode({ [key]: inner }, object), setting.code(object));
  const spread = (hole: Hole, gate: Gate | undefined): Edit[] | undefined => {
    const { object, key } = hole;
    const value = objectCode({ [key]: codeAt(object) }, object);
    const widened = allowKey(object, key, type) && (setting.widen?.(hole) ?? []);
    return (
      widened && [
        addItem(object, gate ? `...(${gate.condition} && ${value})` : `...${value}`, anchorIn(object, NEIGHBOURS)),
        ...widened,
        ...(gate?.edits ?? []),
      ]
    );
  };
  const isContent = (user: Job): boolean => setting.wants(user) || setting.overrides(user);

  const plain = (hole: Hole): Edit[] | undefined => {
    const { object, key } = hole;
    const isFixed = (user: Job): boolean => setting.overrides(user) || (setting.wants(user) && !user.aim?.runtime);
    if (board.dissenter(object, setting.question, isFixed)) return undefined;
    if (setting.lacksKey?.(object)) return spread(hole, undefined);
    const added = addProperty(object, key, codeAt(object), type, anchorIn(object, NEIGHBOURS));
    return added && [...added, ...(setting.widen?.(hole) ?? [])];
  };
  const gated = (hole: Hole): Edit[] | undefined => {
    const { object } = hole;
    const inside = (user: Job): boolean => user.finalId === job.finalId;
    const question = `${setting.question} on ${job.finalId}`;
    const objects = board.dissenter(object, question, (user) => !inside(user) || isContent(user));
    const gate = objects ? undefined : modelGate(job, board, object, question, inside);
    return gate === undefined ? undefined : spread(hole, gate);
  };
  // A helper that takes the model may be given another one tomorrow, so there the setting names its model.
  const [inHelpers, own] = [
    holes.filter((hole) => takesModel(job, hole)),
    holes.filter((hole) => !takesModel(job, hole)),
  ];
  const tries = (attempt: typeof plain, places: Hole[]): (() => Edit[] | undefined)[] =>
    places.map((hole) => () => attempt(hole));
  const attempts = job.aim?.runtime
    ? tries(gated, holes)
    : [...tries(gated, inHelpers), ...tries(plain, own), ...tries(gated, own), ...tries(plain, inHelpers)];
  return board.firstAllowed("thinking", attempts);
}

/** The object that the thinking rule takes a rejected value out of. */
function holesLeftByRemoval({ request }: Job, field: Field): Hole[] {
  const [slot] = commonSlots(request.field(field));
  const object = slot && (slot.guard ?? slot.node).parent;
  return object && ts.isObjectLiteralExpression(object)
    ? [{ object, key: request.dialect.paths[field].at(-1) as string, frame: slot.frame }]
    : [];
}

/** Whether the object is built by a function that is told the model by its callers. */
function takesModel({ request }: Job, { frame }: Hole): boolean {
  const level = request.levelOf(frame);
  return level !== undefined && level > 0 && !isWrittenAt(request, level);
}

/** The id is a literal or a constant that this level names itself, with no parameter in between. */
function isWrittenAt(request: Request, level: number): boolean {
  const slot = commonSlots(request.field("model")).findLast(({ frame }) => request.levelOf(frame) === level);
  const names = slot ? descendants(slot.value, ts.isIdentifier).filter(isReference).map(declarationOf) : [];
  return slot !== undefined && names.every((declaration) => !declaration || !enclosingFunction(declaration));
}
