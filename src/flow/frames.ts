/** The context in which code is evaluated: the calls that led to it, and what is known there. */
import { remember } from "../model/remember.js";
import type { ts } from "../syntax/compiler.js";
import type { CallNode, FunctionNode } from "../syntax/nodes.js";
import type { Cached } from "./budget.js";
import type { Mutation, Value } from "./values.js";

/** The calls that led to a piece of code, which tell what its parameters are. */
export class Frame {
  // Most frames are asked one kind of question, so each table is made when it is first used.
  private knownValues?: Map<ts.Node, Cached<Value[]>>;
  private knownTruths?: Map<ts.Node, Cached<boolean | undefined>>;
  private knownKeys?: Map<ts.Node, Cached<string[] | undefined>>;
  private knownCallables?: Map<ts.Node, Cached<Value[]>>;
  private knownSurestCallables?: Map<ts.Node, Value[]>;
  private knownMutations?: Map<ts.Node, Map<string, Cached<Mutation[]>>>;
  private knownCallees?: Map<ts.Node, Map<FunctionNode, Frame>>;
  /** The objects and lists that are being read, as one that spreads itself must not be read for ever. */
  readonly reading: ts.Node[] = [];

  constructor(
    readonly root: Root = {},
    readonly depth = 0,
    /** Absent at the root of a chain. */
    readonly entry?: Entry,
  ) {}

  get values(): Map<ts.Node, Cached<Value[]>> {
    return (this.knownValues ??= new Map());
  }

  get truths(): Map<ts.Node, Cached<boolean | undefined>> {
    return (this.knownTruths ??= new Map());
  }

  get keys(): Map<ts.Node, Cached<string[] | undefined>> {
    return (this.knownKeys ??= new Map());
  }

  get callables(): Map<ts.Node, Cached<Value[]>> {
    return (this.knownCallables ??= new Map());
  }

  get surestCallables(): Map<ts.Node, Value[]> {
    return (this.knownSurestCallables ??= new Map());
  }

  get mutations(): Map<ts.Node, Map<string, Cached<Mutation[]>>> {
    return (this.knownMutations ??= new Map());
  }

  get callees(): Map<ts.Node, Map<FunctionNode, Frame>> {
    return (this.knownCallees ??= new Map());
  }
}

export interface Entry {
  fn: FunctionNode;
  call: CallNode;
  caller: Frame;
  closure: Frame | undefined;
  /** For a callback that `call` runs on one element of a list: what its first parameters get. */
  given?: Value[][];
}

/** Conditions take any expression that may be `chosen` or another of `among` to be `chosen`. */
export interface Pin {
  chosen: Value;
  among: ReadonlySet<ts.Node>;
  /** These stand for `chosen` even where they cannot be followed back to it. */
  expressions: readonly ts.Node[];
  /** Everything, and not only conditions, is evaluated as if `chosen` were a literal with this text. */
  as?: string;
  /** The rows of tables that `chosen` stands in. Their other rows are left out. */
  rows?: readonly Row[];
}

/** One choice that a variable can make: a key of a table, or one of many objects. */
export interface Row {
  variable: ts.Node;
  /** The variable's member, and the calls that led to it. */
  name: string;
  option: string | ts.Node;
}

export interface Root {
  /** Asked before a value is followed in from, or out to, all callers of a function; `true` leaves them unknown. */
  stopsAt?: (fn: FunctionNode, way: "in" | "out") => boolean;
  pin?: Pin;
}

export function enter(fn: FunctionNode, call: CallNode, caller: Frame, closure?: Frame): Frame {
  const byFunction = remember(caller.callees, call, () => new Map<FunctionNode, Frame>());
  return remember(byFunction, fn, () => new Frame(caller.root, caller.depth + 1, { fn, call, caller, closure }));
}

/** The frame in which `fn` runs, if it is on the chain. */
export function frameOf(fn: ts.Node, frame: Frame): Frame | undefined {
  const { entry } = frame;
  if (!entry || entry.fn === fn) return entry && frame;
  return (entry.closure && frameOf(fn, entry.closure)) ?? frameOf(fn, entry.caller);
}
