/** Evaluation with one value chosen among several, or as if it had another text. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, contains, enclosingFunction, loopAround, statementOf } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { rowsLeadingTo } from "./rows.js";
import { enter, Frame, type Pin } from "./frames.js";
import { commonSlots, isOpaque, type Value } from "./values.js";
import { writesTo } from "./variables.js";

/** More would make finding an equal one cost more than it saves. */
const MAX_KEPT_PINS = 32;
const pinsByNode = new WeakMap<ts.Node, Pin[]>();

/** `among` are all the values of the place that `chosen` arrives at. Equal pins are one, and so share their answers. */
export function pinOf(chosen: Value, among: readonly Value[] = [], as?: string): Pin {
  const expressions = commonSlots(among).flatMap(({ value }) => withUntrimmed(value));
  const nodes = new Set(among.map(({ node }) => node));
  const isEqual = (pin: Pin): boolean =>
    pin.as === as &&
    (chosen.kind === "literal" || isSame(pin.chosen, chosen)) &&
    pin.among.size === nodes.size &&
    [...nodes].every((node) => pin.among.has(node)) &&
    pin.expressions.length === expressions.length &&
    expressions.every((node, index) => pin.expressions[index] === node);
  const rows = rowsLeadingTo(chosen, among);
  if (rows && rows.length > 0) return { chosen, among: nodes, expressions, as, rows };
  const known = remember(pinsByNode, chosen.node, () => []);
  const pin = known.find(isEqual) ?? { chosen, among: nodes, expressions, as, rows };
  if (known.length < MAX_KEPT_PINS && !known.includes(pin)) known.push(pin);
  return pin;
}

/** `id.trim()` is computed from `id`, which must then be the chosen one too. */
function withUntrimmed(expression: ts.Expression): ts.Expression[] {
  const method = asMethodCall(expression);
  return method?.name === "trim" ? [expression, method.receiver] : [expression];
}

const framesByPin = new WeakMap<Pin, Map<Frame, Frame>>();

/** The same chain of calls, under `pin`. */
export function asIf(frame: Frame, pin: Pin): Frame {
  const frames = remember(framesByPin, pin, () => new Map<Frame, Frame>());
  return remember(frames, frame, () => {
    if (!frame.entry) return new Frame({ ...frame.root, pin }, frame.depth);
    const { fn, call, caller, closure, given } = frame.entry;
    const [from, around] = [asIf(caller, pin), closure && asIf(closure, pin)];
    if (!given) return enter(fn, call, from, around);
    return new Frame(from.root, frame.depth, { fn, call, caller: from, closure: around, given });
  });
}

/** Two reads of one member of one unknown value are the same value. */
function isSame(a: Value, b: Value): boolean {
  const [one, other] = [a, b].map((value) => (value.kind === "unknown" ? value.part : undefined));
  if (one && other) return one.key !== undefined && one.key === other.key && isSame(one.of, other.of);
  if (one || other) return false;
  const areOneGlobal = ts.isIdentifier(a.node) && ts.isIdentifier(b.node) && a.node.text === b.node.text;
  return a.node === b.node || areOneGlobal;
}

/** The text that a pinned property has, where the same object writes its value again, as in a test of its `model`. */
export function pinnedText(node: ts.Node, { root: { pin } }: Frame): string | undefined {
  const isRepeated = (value: ts.Node): boolean =>
    ts.isObjectLiteralElement(value.parent) && contains(value.parent.parent, node) && areSpelledAlike(node, value);
  return pin?.as !== undefined && pin.expressions.some(isRepeated) ? pin.as : undefined;
}

/** What is left of the values of `node` under the pin of the frame. */
export function underPin(values: Value[], node: ts.Node, frame: Frame): Value[] {
  const { pin } = frame.root;
  if (!pin) return values;
  const { chosen, among, as } = pin;
  const isChosen = (value: Value): boolean =>
    value.kind === "literal" ? value.node === chosen.node : isSame(value, chosen);
  const pinned = (value: Value): Value => (as === undefined ? value : { ...value, kind: "literal", value: as });
  const found = values.filter(isChosen);
  const isSamePlace = (other: ts.Node): boolean =>
    (values.some(isOpaque) || (found.length === 0 && isSameTurn(node, other))) && areSpelledAlike(node, other);
  if (pin.expressions.some(isSamePlace)) {
    return (found.length > 0 ? found : [{ ...chosen, slots: [], when: [] }]).map(pinned);
  }
  if (found.length === 0) return values;
  return values.filter((it) => isChosen(it) || !among.has(it.node)).map((it) => (isChosen(it) ? pinned(it) : it));
}

/** In `model = NEXT[model]` the pin narrows the key too, and so hides the very row that it chose. */
function isSameTurn(node: ts.Node, other: ts.Node): boolean {
  const variable = ts.isIdentifier(node) && statementOf(node) === statementOf(other) && declarationOf(node);
  return variable ? writesTo(variable).some((write) => loopAround(write) !== undefined) : false;
}

function areSpelledAlike(a: ts.Node, b: ts.Node): boolean {
  return a.kind === b.kind && enclosingFunction(a) === enclosingFunction(b) && a.getText() === b.getText();
}
