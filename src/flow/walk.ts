/** The search forwards. `steps/` says how a value gets from one piece of syntax to the next. */
import { remember } from "../model/remember.js";
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { isCall, isFunction } from "../syntax/nodes.js";
import { pay } from "./allowance.js";
import { anywhereAt } from "./anywhere.js";
import type { Flow, Holder, Lost, Reach } from "./flow.js";
import { intoDeclaration, intoPattern, outOfMember } from "./steps/declarations.js";
import { outOfExpression } from "./steps/expressions.js";
import type { Frame } from "./frames.js";

/** Past these, an object that has the value somewhere inside is let go: what matters is taken out sooner. */
const MAX_PATH = 6;
const MAX_CARRIED_CALLS = 5;
/** A value that a loop keeps wrapping would arrive at one place under ever new paths. */
const MAX_PATHS = 16;
const DEEP_CALLS = 4;
const MAX_DEEP_ROUTES = 3;

export type Path = readonly string[];

export class Walk {
  /** The holder whose steps are being taken. */
  current!: Holder;
  private readonly queue: Holder[] = [];
  private readonly escapes: Holder[] = [];
  private readonly gaps: Lost[] = [];
  private readonly seen = new Map<ts.Node, Map<Frame, Set<string>>>();

  constructor(readonly reach: Reach) {}

  add(given: Holder): void {
    const holder = this.reach.routeless ? { ...given, frame: anywhereAt(given.node), carried: 0 } : given;
    const byFrame = remember(this.seen, holder.node, () => new Map<Frame, Set<string>>());
    if (this.isOneRouteTooMany(holder, byFrame)) return this.letGo(holder);
    const paths = remember(byFrame, holder.frame, () => new Set<string>());
    const path = holder.path.join("\0");
    if (paths.has(path) || this.reach.stopsAt?.(holder)) return;
    const isTooDeep =
      holder.path.length > (this.reach.maxPath ?? MAX_PATH) || (holder.carried ?? 0) > MAX_CARRIED_CALLS;
    if (isTooDeep || paths.size > MAX_PATHS) return this.letGo(holder);
    paths.add(path);
    this.queue.push(holder);
  }

  private letGo(holder: Holder): void {
    this.gaps.push({ kind: "limit", at: holder.node, holder: holder.from ?? holder });
  }

  /** The routes to a helper multiply with its depth. A search that has a gap anyway takes only a few of them. */
  private isOneRouteTooMany({ frame }: Holder, byFrame: ReadonlyMap<Frame, unknown>): boolean {
    const isIncomplete = this.reach.hasty === true || this.gaps.length > 0;
    return isIncomplete && frame.depth >= DEEP_CALLS && byFrame.size >= MAX_DEEP_ROUTES && !byFrame.has(frame);
  }

  run(): Flow {
    for (const holder of this.queue) {
      pay(1);
      this.current = holder;
      this.step(holder.node);
    }
    return {
      holders: this.queue.filter(({ path }) => path.length === 0),
      carriers: this.queue.filter(({ path }) => path.length > 0),
      escapes: this.escapes,
      gaps: this.gaps,
    };
  }

  to(node: ts.Node, path = this.current.path, frame = this.current.frame): void {
    const from = this.current;
    const crosses = ts.isParameter(node) || (isCall(node) && ts.isReturnStatement(from.node.parent));
    const carried = path.length === 0 ? 0 : (from.carried ?? 0) + Number(crosses);
    this.add({ node, path, frame, from, carried });
  }

  escape(): void {
    this.escapes.push(this.current);
  }

  lose(gaps: readonly Gap[]): void {
    for (const gap of gaps) this.gaps.push({ ...gap, holder: this.current });
  }

  /** For syntax that has no step. */
  stumble(at: ts.Node, detail: string): void {
    this.lose([{ kind: "syntax", at, detail }]);
  }

  private step(node: ts.Node): void {
    if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node)) intoPattern(this, node);
    else if (ts.isClassElement(node) || (ts.isObjectLiteralElement(node) && isFunction(node))) outOfMember(this, node);
    else if (ts.isExpression(node)) outOfExpression(this, node);
    else intoDeclaration(this, node);
  }
}
