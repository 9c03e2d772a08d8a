/** Which requests may take their model from a literal that none of them is seen to reach. */
import { SAMPLING_FIELDS, type Field } from "../../dialects/dialect.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { isOpaque } from "../../flow/values.js";
import { usesOf } from "../../flow/variables.js";
import { routesAround } from "../../requests/ids/other-requests.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, keyOf, stringOf, wrapped } from "../../syntax/nodes.js";
import { isNamed } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { functionNamesAround } from "./callers.js";
import { nameKey, wantedBy, type Wanted } from "./defaults.js";
import { isShownBy } from "./inert.js";
import { isBesideRequestKeys } from "./labels.js";
import { openReaders } from "./readers.js";
import { nameOf, outermostValue } from "./roles.js";

const NAMES_MODEL = /model(?:s|_?(?:id|name)s?)?$|default|--model\b/i;
/** A key that every model has, and that so tells nothing of who reads it. */
const PLAIN_KEY = /^(?:model(?:id|name)?|id|name|value|default)$/;
const BODY_KEY = /^(?:messages|prompt|tools|tool_?choice|thinking|stream)$/i;
const DECLARING_KEY = /^(?:type|enum|choices|options|describe|desc|description)$/;
const VARIABLE = /\b[A-Z][A-Z\d_]{2,}\b/g;
/** A callee that keeps a value for later, or reads a setting with a default. */
const KEEPER =
  /(?:^|\.)(?:use[A-Z]\w*|set[A-Z]\w*|ref|reactive|writable|signal|atom|\$state|default|get|option|push|parse|safeParse|freeze|keys|values|entries)$/;

export function readersOfLiteral(board: Board, literal: ts.Node): Job[] {
  const declared = fieldDeclaredBy(outermostValue(literal));
  const value = declared ?? outermostValue(literal);
  if (isBesideRequestKeys(value) && !isSettingsForReader(board, value) && !isPostedToReader(board, value)) return [];
  const { path, project } = sourceOf(literal);
  const wanting = (test: (wanted: Wanted) => boolean): Job[] =>
    board.jobs.filter(({ request }) => test(wantedBy(request)));

  // Infrastructure code sets a variable, or a framework's configuration a key, that a request reads.
  const key = ts.isVariableDeclaration(value.parent) ? "" : nameKey(nameOf(value) ?? "");
  const byKey = key.includes("model") && !PLAIN_KEY.test(key) ? wanting(({ names }) => names.has(key)) : [];
  const variables = [
    key ? (nameOf(value) ?? "") : "",
    ...(declared || value === wrapped(literal) ? [] : (value.getText().match(VARIABLE) ?? [])),
  ];
  const byVariable = wanting((wanted) => variables.some((variable) => wanted.variables.has(variable)));
  if (byVariable.length + byKey.length > 0) return [...new Set([...byVariable, ...byKey])];

  const soundsSo = namesAround(value).some((name) => NAMES_MODEL.test(name));
  const isDefault = declared !== undefined || (soundsSo && !leavesProject(value));
  return isDefault && !project.looksLikeTest(path) ? openReaders(board, path) : [];
}

/** `{ model, maxTokens, temperature }` with nothing to send, where a request takes such settings from out of sight. */
function isSettingsForReader(board: Board, value: ts.Node): boolean {
  const keys = (value.parent.parent as ts.ObjectLiteralExpression).properties;
  if (keys.some((it) => ts.isSpreadAssignment(it) || BODY_KEY.test(keyOf(it) ?? "")) || leavesProject(value))
    return false;
  const readers = openReaders(board, sourceOf(value).path);
  const takes = (field: Field): boolean => readers.some(({ request }) => request.field(field).some(isOpaque));
  return keys.every((it) => {
    const field = SAMPLING_FIELDS.find((name) => nameKey(name) === nameKey(keyOf(it) ?? ""));
    return field === undefined || takes(field);
  });
}

/** Whether the body goes to a route with a request that takes its model, and so its other settings, from out of sight. */
function isPostedToReader(board: Board, value: ts.Node): boolean {
  const routes = routesAround(value, anywhereAt(value));
  const serves = ({ request }: Job): boolean => {
    const { path, text } = sourceOf(request.outermostCall);
    const file = `/${board.project.workspace.relative(path)}`;
    return routes.some((route) => route.length > 1 && (file.includes(route) || text.includes(route)));
  };
  return routes.length > 0 && openReaders(board, sourceOf(value).path).some(serves);
}

/** `{ type: String, default: id }` in a schema or a list of options. Its library hands the value back, and sends nothing. */
function fieldDeclaredBy({ parent }: ts.Node): ts.Node | undefined {
  if (!ts.isPropertyAssignment(parent) || !/^default(?:Value)?$/.test(keyOf(parent) ?? "")) return undefined;
  const isDeclaration = parent.parent.properties.some((it) => DECLARING_KEY.test(keyOf(it) ?? ""));
  return isDeclaration ? wrapped(parent.parent) : undefined;
}

/** What the code calls the value: its own name, that of the map or function it comes from, or the key it is stored by. */
function namesAround(value: ts.Node): string[] {
  const call = callTaking(value);
  const isInMap =
    ts.isPropertyAssignment(value.parent) && ts.isVariableDeclaration(wrapped(value.parent.parent).parent);
  return [
    nameOf(value) ?? "",
    (value.parent as ts.NamedDeclaration).name === value ? (nameOf(value.parent.parent) ?? "") : "",
    ts.isBinaryExpression(value) ? dottedName(value.left) : "",
    isInMap ? (keyOf(wrapped(value.parent.parent).parent) ?? "") : "",
    ...(ts.isReturnStatement(value.parent) ? functionNamesAround(value).slice(0, 1) : []),
    ...(call ? [dottedName(call.expression), stringOf(call.arguments?.[0]) ?? ""] : []),
  ];
}

/** Whether the value, or the constant that holds it, is handed to code that may send it to a service by itself. */
function leavesProject(value: ts.Node): boolean {
  const isPart = (node: ts.Node): boolean => ts.isObjectLiteralElement(node) || ts.isObjectLiteralExpression(node);
  const whole = outermostValue(ts.findAncestor(value, (node) => !isPart(node.parent)) ?? value);
  const { parent } = whole;
  if (ts.isVariableDeclaration(parent) && isNamed(parent)) {
    return usesOf(parent).some((use) => !ts.isVariableDeclaration(use.parent) && leavesProject(use));
  }
  const call = callTaking(whole);
  if (!call || KEEPER.test(dottedName(call.expression)) || isShownBy(call)) return false;
  // What the project's own function does with it is followed when the id moves.
  if (functionsCalledBy(call, anywhereAt(call)).length > 0) return false;
  return routesAround(call, anywhereAt(call)).length === 0;
}
