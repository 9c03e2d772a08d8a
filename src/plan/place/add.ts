/** Gives a request a key that it lacks, and gives it to no request that does not want it. */
import type { ChangeOf, Literal } from "../../dialects/change.js";
import { holdOf } from "../../dialects/hold.js";
import { objectCode, operandCode } from "../../edits/code.js";
import { addItem, replace, wrapValue, type Edit } from "../../edits/edit.js";
import { addProperty, allowKey, allowTag, anchorIn } from "../../edits/typed.js";
import { expectedType } from "../../flow/expected.js";
import { membersOf } from "../../flow/objects.js";
import { commonHoles, commonSlots, isNullish, type Hole, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, keyOf, propertyOf } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { namedConstant } from "./constants.js";
import { modelGate, swapsModel, type Gate } from "./gate.js";
import { markLeaf, type Leaf } from "./merge.js";
import { allOf, placedAt, type Outcome } from "./outcome.js";
import { placeRemoval } from "./remove.js";
import { bestFirst, sharedPart } from "./sites.js";
import { isTypedByPackage, tagOf, memberTypeCode, valueCode } from "./value-code.js";
import { covers, identityOf, isOtherProviders, nameOf, valuesFor, wishesOf, type Rank } from "./wishes.js";

const NEIGHBOURS = ["model", "modelId", "max_tokens", "maxTokens", "maxOutputTokens", "inferenceConfig"];
/** For more callers than this, one test of the model in their wrapper reads better than a setting at each. */
const FEW_CALLERS = 2;

type Attempt = () => Edit[] | undefined;

export class Addition {
  private readonly identity: string;
  /** How many keys of the path exist already. */
  private readonly depth: number;

  constructor(
    private readonly job: Job,
    private readonly change: ChangeOf<"set">,
    private readonly board: Board,
  ) {
    const { of, path } = change.key;
    const missing = path.findIndex((_, index) => membersOf(of, ...path.slice(0, index + 1)).some(isNullish));
    this.depth = missing < 0 ? path.length - 1 : missing;
    this.identity = identityOf(change);
  }

  place(): Outcome {
    const { job, change, board } = this;
    const values = membersOf(change.key.of, ...change.key.path.slice(0, this.depth + 1));
    const holes = values.some(isNullish)
      ? bestFirst(commonHoles(values), board)
      : holesLeftByRemoval(job, values, board);
    const attempts = (["first", "any"] as const).flatMap((rank) => [
      ...this.atHoles(holes, rank),
      () => this.asFallback(values, rank),
    ]);
    const edits = board.firstAllowed(change.rule, attempts);
    if (edits?.[0]) return placedAt(edits[0].at, edits);
    const key = nameOf(change.key);
    for (const { object } of holes) {
      const other = this.dissenterAt(object, "any");
      if (other && other !== job) return { holds: board.holdsFor(other, change.rule, object, "object") };
    }
    return {
      holds: [holdOf("no-place", job.request.sink.call, { key, value: JSON.stringify(change.value) }, change.rule)],
    };
  }

  private atHoles(holes: readonly Hole[], rank: Rank): Attempt[] {
    const plain =
      (hole: Hole): Attempt =>
      () =>
        this.dissenterAt(hole.object, rank) ? undefined : this.plainly(hole);
    const gated =
      (hole: Hole): Attempt =>
      () =>
        this.behindGate(hole, rank);
    const servesMany = ({ object }: Hole): boolean =>
      this.board.once(object, `many ${this.identity}`, () => {
        const wanting = [...this.board.usersOf(object)].filter((user) => this.wishOf(user, "first"));
        return new Set(wanting.map(({ request }) => request.outermostCall)).size > FEW_CALLERS;
      });
    return [
      ...holes.flatMap((hole) => (servesMany(hole) ? [plain(hole), gated(hole)] : plain(hole))),
      ...holes.map(gated),
    ];
  }

  private wishOf(user: Job, rank: Rank): ChangeOf<"set"> | undefined {
    if (user === this.job) return this.change;
    return wishesOf(user, "set", rank).find((it) => identityOf(it) === this.identity);
  }

  /** The user sends its own value, so an added one never reaches the API. */
  private overrides(user: Job, object: ts.Node): boolean {
    if (this.change.claudeOnly && isOtherProviders(user)) return true;
    const removals = wishesOf(user, "remove", "any");
    const stands = (value: Value): boolean =>
      !isNullish(value) && !removals.some((it) => covers(it, value.node)) && !isShadowed(value, object);
    return valuesFor(user, this.change.key)?.every(stands) ?? false;
  }

  private dissenterAt(node: ts.Node, rank: Rank): Job | undefined {
    const takesIt = (user: Job): boolean => {
      const wish = this.wishOf(user, rank);
      return wish !== undefined && !(wish.forGoalOnly && user.aim?.runtime);
    };
    if (!takesIt(this.job)) return this.job;
    const question = `add ${this.identity} ${rank} ${node.pos}`;
    return this.board.dissenter(
      sharedPart(node, this.board),
      question,
      (user) => takesIt(user) || this.overrides(user, node),
    );
  }

  private behindGate(hole: Hole, rank: Rank): Edit[] | undefined {
    const { job, board } = this;
    if (job.testedId === undefined) return undefined;
    const shared = sharedPart(hole.object, board);
    const inside = (user: Job): boolean => user.testedId === job.testedId && !swapsModel(user, job, shared);
    const modelSlot = commonSlots(job.request.field("model"))[0]?.node.pos;
    const question = `add ${this.identity} ${rank} on ${job.testedId} at ${modelSlot}`;
    const isContent = (user: Job): boolean =>
      this.wishOf(user, rank) !== undefined || this.overrides(user, hole.object);
    if (board.dissenter(shared, question, (user) => !inside(user) || isContent(user))) return undefined;
    const suitsAnyNewModel =
      !this.change.claudeOnly && !this.change.forGoalOnly && job.request.dialect.framework?.gate !== undefined;
    const wishes = (user: Job): boolean => this.wishOf(user, rank) !== undefined;
    const gate = suitsAnyNewModel
      ? modelGate(job, board, shared, `add ${this.identity} ${rank}`, wishes)
      : modelGate(job, board, shared, question, inside, true);
    return gate && this.bySpread(hole, gate);
  }

  private typeAt(object: ts.Node): string {
    return memberTypeCode(this.job.request, { ...this.change, value: this.json }, object);
  }

  private plainly(hole: Hole): Edit[] | undefined {
    const { object, key } = hole;
    if (this.constantFor(object)) return this.bySpread(hole, undefined);
    const added = addProperty(object, key, this.codeAt(object), this.typeAt(object), anchorAt(hole));
    markLeaf(added?.[0], this.leafAt(object, undefined));
    return added && [...added, ...this.widen(hole)];
  }

  private bySpread(hole: Hole, gate: Gate | undefined): Edit[] | undefined {
    const { object, key } = hole;
    const allowed = allowKey(object, key, this.typeAt(object));
    if (!allowed) return undefined;
    const name = this.constantFor(object);
    const constant = name === undefined ? undefined : namedConstant(name, { [key]: this.json }, object);
    const value = constant?.name ?? objectCode({ [key]: this.codeAt(object) }, object);
    const item = addItem(object, gate ? `...(${gate.condition} && ${value})` : `...${value}`, anchorAt(hole));
    if (!constant) markLeaf(item, this.leafAt(object, gate));
    return [item, ...allowed, ...this.widen(hole), ...(gate?.edits ?? []), ...(constant?.edits ?? [])];
  }

  /** For a property that is there and may be undefined. A variable behind it stays as it is for its other readers. */
  private asFallback(values: readonly Value[], rank: Rank): Edit[] | undefined {
    const [slot] = commonSlots(values);
    const missing = values.filter(isNullish);
    if (!slot || slot.guard || missing.length === 0 || this.dissenterAt(slot.node, rank)) return undefined;
    const code = this.codeAt(slot.value);
    const isWrittenHere = ({ node }: Value): boolean => node.getText() === "undefined" && contains(slot.value, node);
    if (missing.every(isWrittenHere)) return missing.map(({ node }) => replace(node, code));
    const isLoose = operandCode(slot.value) !== slot.value.getText();
    const fallback = code.endsWith(" as never") ? `(${code})` : code;
    return wrapValue(slot.value, isLoose ? "(" : "", `${isLoose ? ")" : ""} ?? ${fallback}`);
  }

  private leafAt(object: ts.Node, gate: Gate | undefined): Leaf {
    const code = valueCode(this.job.request, this.change, object);
    return { path: this.change.key.path.slice(this.depth), code, condition: gate?.condition };
  }

  private constantFor(object: ts.Node): string | undefined {
    return isTypedByPackage(this.job.request, object) ? this.change.spreadFrom : undefined;
  }

  /** The value inside the objects that are missing above it. */
  private get json(): Literal {
    const { key, value } = this.change;
    return key.path.slice(this.depth + 1).reduceRight<Literal>((inner, name) => ({ [name]: inner }), value);
  }

  private codeAt(container: ts.Node): string {
    const code = valueCode(this.job.request, this.change, container);
    const missing = this.change.key.path.slice(this.depth + 1);
    return missing.reduceRight((inner, name) => objectCode({ [name]: inner }, container), code);
  }

  private widen({ object, key }: Hole): Edit[] {
    const tag = tagOf(this.json);
    const type = expectedType(object)?.member(key);
    return tag !== undefined && type ? allowTag([type], tag) : [];
  }
}

/** A key that takes the place of a removed one goes under that one's comment. */
function anchorAt({ object, key }: Hole): ts.Node | undefined {
  return propertyOf(object, key) ?? anchorIn(object, NEIGHBOURS);
}

/** Whether `object` is spread over the place that the value comes from, so that a key added to it would win. */
function isShadowed({ slots: [slot] }: Value, object: ts.Node): boolean {
  const outer = slot?.node.parent;
  return (
    outer !== undefined &&
    outer !== object &&
    ts.isObjectLiteralExpression(object) &&
    contains(outer, object) &&
    object.pos > (slot?.node.pos ?? 0)
  );
}

/** The object that the request's rejected value is taken out of. */
function holesLeftByRemoval(job: Job, values: readonly Value[], board: Board): Hole[] {
  const removals = wishesOf(job, "remove", "any").filter((it) => values.some(({ node }) => covers(it, node)));
  const outcome = allOf(removals.map((removal) => placeRemoval(job, removal, board)));
  const emptied = "placed" in outcome ? outcome.placed.map(({ at }) => at) : [];
  return commonSlots(values).flatMap(({ guard, node, frame }) => {
    const object = (guard ?? node).parent;
    const key = keyOf(node);
    return emptied.includes(node) && key !== undefined && ts.isObjectLiteralExpression(object)
      ? { object, key, frame }
      : [];
  });
}
