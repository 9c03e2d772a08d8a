/** Whether a setting may go out with a request, judged by where it stands and by the names that code shares. */
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  callOf,
  callTaking,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  isAssignment,
  isCall,
  isFunction,
  isReturnValue,
  keyOf,
  propertyOf,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { calleeName, functionNamesAround, jobsAt } from "./callers.js";
import { mayBeDropped } from "./dropped.js";
import { isWrittenUnseen, replacesPart } from "./stray-writes.js";

/** A property, or an assignment to one, that sets a key which newer models reject. */
export interface Hit {
  key: string;
  sentKey: string;
  node: ts.Node;
  value: ts.Expression;
}

const OTHER_MODEL =
  /["'`/](?:gpt-|o\d\b|gemini|llama|mistral|deepseek|grok|qwen|command-|sonar|amazon\.)|\b(?:openai|google|groq)\(/i;
const OTHER_CALL = /\bgenerateContent|\bgetGenerativeModel|\bChat(?:OpenAI|Google|Vertex|Groq|Ollama|Mistral)/;
/** What stands below these keys is content or data, not a setting. */
const CONTENT_KEY = /^(?:messages|system|prompt|content|tools|input_schema|inputSchema|schema|properties|metadata)$/;

export function isOtherProviders({ node }: Hit): boolean {
  const whole = wholeAround(node);
  const call = callTaking(whole);
  const model = ts.isObjectLiteralExpression(whole)
    ? (propertyOf(whole, "model") ?? propertyOf(whole, "modelId"))
    : undefined;
  const names = model?.getText() ?? "";
  return (
    (OTHER_MODEL.test(names) && !/claude/i.test(names)) ||
    (call !== undefined && OTHER_CALL.test(dottedName(call.expression)))
  );
}

export function mayReach(board: Board, hit: Hit, job: Job): boolean {
  const whole = wholeAround(hit.node);
  if (isContent(hit.node, whole)) return false;
  if (isWrittenUnseen(board, hit.node, job)) return true;
  const call = callTaking(whole);
  const isOnTheWay = call !== undefined && jobsAt(board, call).length > 0;
  if (!isOnTheWay && (usesIdOf(job, call ?? whole) || intercepts(job, hit, whole))) return true;
  if (mayBeDropped(job, hit)) return false;
  if (isOnTheWay) return call === job.request.sink.call;
  return (call !== undefined && callsUnseen(job, call)) || replacesPart(board, whole, job) || feeds(job, hit, whole);
}

/** The outermost literal that the property is a part of. */
function wholeAround(node: ts.Node): ts.Node {
  const isInside = ({ parent }: ts.Node): boolean =>
    ts.isExpression(parent)
      ? !isCall(parent) && !isFunction(parent) && !isAssignment(parent)
      : ts.isPropertyAssignment(parent) || ts.isSpreadAssignment(parent);
  return isAssignment(node) ? node : (ts.findAncestor(node, (it) => !isInside(it)) ?? node);
}

function isContent(node: ts.Node, whole: ts.Node): boolean {
  const isBelow = (it: ts.Node): boolean | "quit" => (it === whole ? "quit" : CONTENT_KEY.test(keyOf(it) ?? ""));
  return ts.findAncestor(node, isBelow) !== undefined;
}

/** The names that code refers to, less those in content. */
function namesIn(code: ts.Node): ts.Identifier[] {
  const isSetting = (node: ts.Node): boolean => !CONTENT_KEY.test(keyOf(node) ?? "") && !ts.isTemplateExpression(node);
  return descendants(code, ts.isIdentifier, isSetting).filter(isReference);
}

/** Whether the code takes its model from the constant or the function that holds the id which moves. */
function usesIdOf({ request, aim }: Job, code: ts.Node): boolean {
  const literal = aim?.newId === undefined ? undefined : request.idValue?.node;
  const holder = literal && ts.findAncestor(literal, (it) => ts.isVariableDeclaration(it) || isFunction(it));
  if (!literal || !holder || request.levels.some(({ call }) => contains(holder, call)) || contains(holder, code))
    return false;
  const isHolder = (name: ts.Identifier): boolean => {
    const declaration = declarationOf(name);
    const isImported =
      sourceOf(name) !== sourceOf(holder) && declaration !== undefined && ts.isImportSpecifier(declaration);
    return isImported ? (declaration.propertyName ?? declaration.name).text === keyOf(holder) : declaration === holder;
  };
  const isRequest = descendants(code, ts.isObjectLiteralElement).some((it) =>
    /^(?:messages|prompt|max_?tokens)$/i.test(keyOf(it) ?? ""),
  );
  return isRequest && namesIn(code).some((name) => isHolder(name) && !readsBeside(name, keysBetween(holder, literal)));
}

/** The keys that lead from an object's variable down to a value in it. */
function keysBetween(holder: ts.Node, node: ts.Node): (string | undefined)[] {
  if (node === holder || !ts.isVariableDeclaration(holder) || isFunction(node)) return [];
  const above = keysBetween(holder, node.parent);
  return ts.isPropertyAssignment(node) ? [...above, keyOf(node)] : above;
}

/** Whether it is read for another part than the one at `keys`, as `config.local.model` is for `config.claude.model`. */
function readsBeside(node: ts.Node, [key, ...deeper]: readonly (string | undefined)[]): boolean {
  const access = accessOn(node);
  const read = access && keyOf(access);
  if (!access || read === undefined || key === undefined || callOf(access)) return false;
  return read !== key || readsBeside(access, deeper);
}

/** A call that the analysis did not follow, of a function that spreads what it is given into the request. */
function callsUnseen({ request }: Job, call: CallNode): boolean {
  const isGiven = (name: ts.Identifier): boolean => ts.findAncestor(declarationOf(name), ts.isParameter) !== undefined;
  return request.levels.some(
    (level) =>
      functionNamesAround(level.call).includes(calleeName(call) ?? "") &&
      descendants(level.call, ts.isSpreadAssignment).some((spread) => namesIn(spread).some(isGiven)),
  );
}

/** Code beside the client that adds the setting to whatever body it is handed: a middleware, a `fetch`, a patch. */
function intercepts({ request }: Job, { node }: Hit, whole: ts.Node): boolean {
  const source = sourceOf(node);
  const sender = sourceOf(request.sink.call);
  const isBeside = source === sender || source.project.importers.filesImporting(source.path).includes(sender.path);
  const code =
    ts.findAncestor(node, ({ parent }) => ts.isSourceFile(parent) || ts.isClassLike(parent))?.getText() ?? "";
  if (!isBeside || !/anthropic|claude|\.messages[.,)]/i.test(code)) return false;
  if (callTaking(whole)?.expression.getText().endsWith("Middleware")) return true;
  // The analysis has read the functions on the request's way.
  const fn = enclosingFunction(node);
  if (!fn || request.levels.some(({ call }) => enclosingFunction(call) === fn) || /openai|gemini/i.test(fn.getText()))
    return false;
  const spreads = ts.isObjectLiteralExpression(node.parent) ? node.parent.properties.filter(ts.isSpreadAssignment) : [];
  const bodies = isAssignment(node) ? [node.left] : spreads;
  return isHook(fn) && bodies.some((body) => namesIn(body).some(isHandedIn));
}

/** A function that is given to other code or put in place of a method, or that such a one returns. */
function isHook(fn: ts.Node): boolean {
  const maker = isReturnValue(fn) ? enclosingFunction(fn) : undefined;
  if (maker) return isHook(maker);
  return isAssignment(fn.parent) || callTaking(wholeAround(ts.isMethodDeclaration(fn) ? fn.parent : fn)) !== undefined;
}

function isHandedIn(name: ts.Identifier): boolean {
  const declaration = declarationOf(name);
  const isParsed = declaration !== undefined && /=\s*JSON\.parse\(/.test(declaration.getText());
  return isParsed || ts.findAncestor(declaration, ts.isParameter) !== undefined;
}

/** Whether the hit is written to, or is a part of, a variable that the request is put together from. */
function feeds(job: Job, { node }: Hit, whole: ts.Node): boolean {
  const parts = partsOf(job);
  const target = targetOf(node, whole);
  if (!target) return false;
  if (parts.some((part) => declarationOf(part) === target)) return true;
  // A helper writes to what it is given, or makes a part in another file.
  const helpers = ts.isParameter(target) ? functionNamesAround(node).slice(0, 1) : [];
  const takesPart = (call: CallNode): boolean =>
    helpers.includes(calleeName(call) ?? "") &&
    namesIn(call).some((name) => parts.some((part) => part !== name && declarationOf(part) === declarationOf(name)));
  const isImported = (part: ts.Identifier): boolean =>
    part.text === keyOf(target) &&
    sourceOf(part) !== sourceOf(target) &&
    ts.isImportSpecifier(declarationOf(part) ?? part);
  const callers = job.request.levels.flatMap(({ call }) => enclosingFunction(call) ?? []);
  return (
    parts.some(isImported) || (helpers.length > 0 && callers.some((fn) => descendants(fn, isCall).some(takesPart)))
  );
}

/** The variable, parameter or function whose value gets the setting. */
function targetOf(node: ts.Node, whole: ts.Node): ts.Node | undefined {
  const rootOf = (expression: ts.Node | undefined): ts.Node | undefined => {
    const [root] = expression ? descendants(expression, ts.isIdentifier) : [];
    return root && isReference(root) ? declarationOf(root) : undefined;
  };
  if (isAssignment(node)) return rootOf(node.left);
  if (isAssignment(whole.parent)) return rootOf(whole.parent.left);
  if (ts.isVariableDeclaration(whole.parent)) return whole.parent;
  const call = callTaking(whole);
  if (call) return dottedName(call.expression) === "Object.assign" ? rootOf(call.arguments?.[0]) : undefined;
  const fn = isReturnValue(whole) ? enclosingFunction(whole) : undefined;
  return fn && (ts.isVariableDeclaration(fn.parent) ? fn.parent : fn);
}

const partsByJob = new WeakMap<Job, ts.Identifier[]>();

/** The names that the transport is given whole or spread, and those that they are made from in turn. */
function partsOf(job: Job): ts.Identifier[] {
  return remember(partsByJob, job, () => {
    const parts = new Set((job.request.sink.call.arguments ?? []).flatMap(wholeNamesIn));
    for (const part of parts) {
      const declaration = declarationOf(part);
      const initializer = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
      for (const name of initializer && !isFunction(initializer) ? wholeNamesIn(initializer) : []) parts.add(name);
    }
    return [...parts];
  });
}

/** Of `{ ...base, max_tokens: limits.tokens }` only `base`: a name that one key is read from brings no other keys. */
function wholeNamesIn(code: ts.Node): ts.Identifier[] {
  const isOneValue = (it: ts.Node): boolean | "quit" => {
    if (it === code || ts.isSpreadAssignment(it)) return "quit";
    return ts.isObjectLiteralElement(it) && keyOf(it) !== "body";
  };
  const isRead = (name: ts.Identifier): boolean =>
    ts.isPropertyAccessExpression(name.parent) ||
    (ts.isConditionalExpression(name.parent) && name.parent.condition === name);
  return namesIn(code).filter((name) => !isRead(name) && !ts.findAncestor(name, isOneValue));
}
