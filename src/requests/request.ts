import { findMisdated, findModel, type Model } from "../claude/models.js";
import { isRetiredAt, platformOfId } from "../claude/platforms.js";
import type { Key } from "../dialects/change.js";
import type { Call, Dialect, Field, Forcing, Level } from "../dialects/dialect.js";
import type { Platform, Sink } from "../dialects/sink.js";
import { elementsOf, valuesIn, type Element } from "../flow/arrays.js";
import { membersOf } from "../flow/objects.js";
import { asIf, pinOf } from "../flow/pin.js";
import type { Frame } from "../flow/frames.js";
import { isNullish, isOpaque, stringIn, type Value } from "../flow/values.js";
import { remember } from "../model/remember.js";
import type { Gap } from "../syntax/answer.js";
import type { CallNode } from "../syntax/nodes.js";
import { postsToOtherProvider } from "./ids/foreign.js";
import { isMenuEntry } from "./ids/menu.js";
import { prefillIn } from "./prefill.js";
import { Reply } from "./replies/reply.js";
import { isKeptFromRejecters, isWrittenOut, MODEL_BOUND, stillSent, withLater, type World } from "./worlds.js";

interface Context {
  lostCallers?: readonly Gap[];
  /** The request as it comes out under each id that it can have after the run. */
  later?: readonly { model: Model; request: Request }[];
}

/** One path from a caller to a transport, on one model. */
export class Request implements Call {
  readonly dialect: Dialect;
  /** The id as written; the default, where the model is also set at run time. */
  readonly id: string | undefined;
  readonly model: Model | undefined;
  private readonly answers = new Map<string, unknown>();

  constructor(
    readonly sink: Sink,
    /** From the outermost caller to the sink. */
    readonly levels: readonly Level[],
    readonly body: Value,
    readonly idValue: Value | undefined,
    private readonly context: Context = {},
  ) {
    this.dialect = sink.dialect;
    this.id = idValue && stringIn([idValue]);
    this.model = this.id === undefined ? undefined : (findModel(this.id) ?? findMisdated(this.id));
  }

  get isFromMenu(): boolean {
    const { idValue } = this;
    return idValue !== undefined && this.once("menu", () => isMenuEntry(idValue, this.field("model")));
  }

  get isOtherProviders(): boolean {
    const { id, sink, frame } = this;
    if (id !== undefined) return !/claude/i.test(id);
    // The providers' classes share one function that posts, and each gives it its own address.
    return sink.shared === true && this.once("address", () => postsToOtherProvider(sink.call, frame));
  }

  get frame(): Frame {
    return (this.levels.at(-1) as Level).frame;
  }

  /** Where the request is said to be. */
  get outermostCall(): CallNode {
    return (this.levels[0] as Level).call;
  }

  get platform(): Platform {
    return platformOfId(this.id ?? "") ?? this.sink.platform;
  }

  /** Its model no longer answers on its platform. */
  get isRetired(): boolean {
    return this.id !== undefined && isRetiredAt(this.id, this.platform, this.sink.router);
  }

  private once<T>(question: string, answer: () => T): T {
    return remember(this.answers, question, answer) as T;
  }

  field(field: Field): Value[] {
    return this.once(field, () => {
      if (field === "model" && this.sink.models) return this.sink.models(this.frame);
      const { of, path } = this.keyOf(field);
      const today = membersOf(of, ...path);
      if (!MODEL_BOUND.has(field)) return today;
      const worlds = this.worldsOf(field);
      if (worlds.length === 0) return today;
      const keepsItsId = this.runtimeIds.length === 0 && worlds.every(({ model }) => model === this.model);
      return withLater(keepsItsId ? stillSent(today, worlds) : today, worlds);
    });
  }

  keyOf(field: Field): Key {
    return this.once(`key ${field}`, () => this.findKey(field));
  }

  private findKey(field: Field): Key {
    const { framework, paths, otherPaths } = this.dialect;
    const other = otherPaths?.[field];
    const isAtOther =
      other !== undefined &&
      this.at(paths[field]).every(isNullish) &&
      this.at(other).some(({ slots }) => slots.length > 0);
    return framework?.keyOf?.(field, this) ?? { of: [this.body], path: isAtOther ? other : paths[field] };
  }

  at(path: readonly string[]): Value[] {
    return membersOf([this.body], ...path);
  }

  /** The values that a field is sent with, less those that the author keeps from each model that rejects them. */
  sent(field: Field): Value[] {
    return this.once(`sent ${field}`, () => {
      const present = this.field(field).filter((value) => !isNullish(value));
      // A call that was forced until now needs its instruction and its guard, whichever branch the new id takes.
      const losesForcing = field === "choice" && this.runtimeIds.length === 0;
      if (losesForcing || !MODEL_BOUND.has(field)) return present;
      return present.filter((value) => !isKeptFromRejecters(field, value, this.worldsOf(field)));
    });
  }

  isGated(field: Field): boolean {
    return this.field(field).filter((value) => !isNullish(value)).length > this.sent(field).length;
  }

  /** The same request, with its settings also judged as they come out under each of these ids. */
  judgedUnder(ids: readonly { model: Model; id: string }[]): Request {
    const chosen = this.idValue ?? this.runtimeIds[0];
    if (!chosen || [...MODEL_BOUND].every((field) => isWrittenOut(this.keyOf(field)))) return this;
    const later = ids.flatMap(({ model, id }) => {
      const pin = pinOf(chosen, this.field("model"), id);
      const levels = this.levels.map(({ call, frame }) => ({ call, frame: asIf(frame, pin) }));
      const bodies = this.sink.bodies((levels.at(-1) as Level).frame).filter((body) => !isNullish(body));
      const own = bodies.filter(({ node }) => node === this.body.node);
      return (own.length === 0 ? bodies : own).map((body) => ({
        model,
        request: new Request(this.sink, levels, body, this.idValue),
      }));
    });
    const judged = new Request(this.sink, this.levels, this.body, this.idValue, { ...this.context, later });
    judged.answers.set("model", this.field("model"));
    return judged;
  }

  private worldsOf(field: Field): World[] {
    const { later = [] } = this.context;
    const key = later.length > 0 ? this.keyOf(field) : undefined;
    const fixed = key && isWrittenOut(key) ? membersOf(key.of, ...key.path) : undefined;
    return later.map(({ model, request }) => ({ model, values: fixed ?? request.field(field) }));
  }

  /** Where the function that the request comes through was lost, so that some of its callers are not seen. */
  get lostCallers(): readonly Gap[] {
    return this.context.lostCallers ?? [];
  }

  /** Where the id comes from when it is not written in the code. */
  get runtimeIds(): Value[] {
    return this.once("runtimeIds", () => {
      // The API needs a model, so one that is written and never seen to have a value gets it out of sight.
      const isUnseen = (value: Value): boolean => isNullish(value) && value.slots.length > 0;
      if (!this.dialect.framework && this.field("model").every(isUnseen)) return this.field("model");
      const unknown = this.field("model").filter((value) => value.kind !== "literal" && !isNullish(value));
      return this.isFromMenu && this.idValue ? [this.idValue, ...unknown] : unknown;
    });
  }

  get forcings(): Forcing[] {
    const reader = this.dialect.framework ?? this.dialect.choices;
    return this.once("forcings", () => this.sent("choice").flatMap((value) => reader.forcingsIn(value) ?? []));
  }

  get alwaysForced(): boolean {
    if (this.forcings.length === 0) return false;
    const { framework, choices } = this.dialect;
    const countKinds = (): number =>
      this.field("choice").flatMap((value) => (framework ? value : choices.kindsOf(value))).length;
    return this.forcings.length === this.once("kinds of choice", countKinds);
  }

  /** The first value of `tool_choice` or `thinking` whose `type` cannot be seen. */
  hidden(field: "choice" | "thinking"): Value | undefined {
    const { framework, choices } = this.dialect;
    const isKnown = (value: Value): boolean => {
      if (field === "thinking") return !isOpaque(value) && stringIn(membersOf([value], "type")) !== undefined;
      return framework ? framework.forcingsIn(value) !== undefined : choices.isKnown(value);
    };
    return this.sent(field).find((value) => !isKnown(value));
  }

  get tools(): Element[] {
    return this.once("tool list", () => {
      const lists = this.field("tools").filter((value) =>
        this.dialect.framework ? value.kind === "array" : !isNullish(value),
      );
      const elements = lists.flatMap(elementsOf);
      return lists.length > 1 ? elements.map((element) => ({ ...element, certain: false })) : elements;
    });
  }

  /** The forced call may be of a tool that the API runs itself, whose block has a type of its own. */
  get mayForceServerTool(): boolean {
    const isServerTool = (tool: Value): boolean =>
      /^(web_|code_execution|tool_search|mcp_|advisor)/.test(stringIn(membersOf([tool], "type")) ?? "");
    const names = this.tools
      .flatMap(({ values }) => values.filter(isServerTool))
      .map((tool) => stringIn(membersOf([tool], "name")));
    const hasAny = names.length > 0 || this.at(["mcp_servers"]).some(({ kind }) => kind === "array");
    return this.forcings.some(({ name }) => (name ? names.length > 0 && names.includes(stringIn(name)) : hasAny));
  }

  get turns(): Value[] {
    return this.once("turns", () => this.field("messages").flatMap(valuesIn));
  }

  /** The index of the level whose code, or a helper of whose code, runs in `frame`. */
  levelOf(frame: Frame): number | undefined {
    const chains = [this.levels, ...(this.context.later ?? []).map(({ request }) => request.levels)];
    const index = Math.max(...chains.map((levels) => levels.findIndex((level) => level.frame === frame)));
    return index >= 0 ? index : frame.entry && this.levelOf(frame.entry.caller);
  }

  /** The outermost level that a value comes through. */
  levelOfValue({ slots }: Value): number {
    return Math.min(this.levels.length - 1, ...slots.flatMap(({ frame }) => this.levelOf(frame) ?? []));
  }

  /** The outermost level that a forced choice comes through. */
  get forcingLevel(): number {
    return Math.min(...this.forcings.map(({ value }) => this.levelOfValue(value)));
  }

  get streams(): boolean {
    const asked = this.at(["stream"]).some((value) => value.kind === "literal" && value.value === true);
    return this.sink.answer === "stream" || (asked && this.sink.answer === "message");
  }

  /** An assistant turn that the messages can end with. */
  get prefill(): Value | undefined {
    const { framework } = this.dialect;
    return this.once("prefill", () =>
      framework?.prefillOf ? framework.prefillOf(this) : prefillIn(this.field("messages"), this.model, this.sink.call),
    );
  }

  get reply(): Reply {
    return this.once("reply", () => new Reply(this));
  }
}
