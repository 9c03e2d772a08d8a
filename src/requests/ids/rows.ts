/** Tables in any shape, seen from the key of one entry. */
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  descendants,
  isAccess,
  isAssignment,
  isCall,
  keyOf,
  siblingsOf,
  stringOf,
  unwrap,
  valueOfProperty,
  wrapped,
  type CallNode,
  type MethodCall,
} from "../../syntax/nodes.js";

/** One model's entry among others. */
export interface Row {
  /** `item`: in a comma-separated list. `statement`: fills a map. `option`: JSX. */
  kind: "item" | "statement" | "case" | "union" | "option";
  node: ts.Node;
  /** The id, the part of one or the constant by which it is found. */
  key: ts.Node;
  /** All entries, this one included. */
  siblings: readonly ts.Node[];
}

/** The fields by which a record is found, and which no two entries share. */
const IDENTITY = /^(id|key|value|slug|prefix|match|pattern|test)$/i;
const MODEL_FIELD = /^(name|(api_?)?model(_?(id|name))?)$/i;
const PRICE_FIELD =
  /price|pricing|cost|rate|per_?(1?[mk]|million|token)|^(input|output|context)$|context_?(window|length)/i;

export function rowAround(key: ts.Node): Row | undefined {
  const outer = wrapped(key);
  const { parent } = outer;
  const item = (node: ts.Node): Row => ({ kind: "item", node, key, siblings: itemsBeside(node) });
  if (ts.isLiteralTypeNode(parent)) {
    const union = parent.parent;
    return ts.isUnionTypeNode(union) ? { kind: "union", node: parent, key, siblings: union.types } : undefined;
  }
  if (ts.isCaseClause(parent)) return { kind: "case", node: parent, key, siblings: parent.parent.clauses };
  if (ts.isComputedPropertyName(parent)) return isMember(parent.parent) ? item(parent.parent) : undefined;
  if (isMember(parent) && parent.name === outer) return isSelection(parent.parent) ? undefined : item(parent);
  if (ts.isJsxAttribute(parent) || ts.isJsxExpression(parent)) return optionAround(key);
  const entry = entryAround(outer);
  return entry ? item(entry) : statementAround(key);
}

/** `useState({ [id]: true })` says which models are ticked, and one more would be one more call. */
function isSelection(table: ts.Node): boolean {
  if (!ts.isObjectLiteralExpression(table)) return false;
  const isFlag = (it: ts.Node): boolean => /^(?:true|false)$/.test(valueOfProperty(it)?.getText() ?? "");
  const maker = callTaking(table)?.expression.getText() ?? "";
  return /(?:^|\.)(?:useState|ref|reactive|writable|\$state)$/.test(maker) && table.properties.every(isFlag);
}

function isMember(node: ts.Node): node is ts.PropertyAssignment | ts.EnumMember {
  return ts.isPropertyAssignment(node) || ts.isEnumMember(node);
}

function itemsBeside({ parent }: ts.Node): readonly ts.Node[] {
  if (ts.isEnumDeclaration(parent)) return parent.members;
  if (ts.isCallExpression(parent)) return parent.arguments;
  return ts.isObjectLiteralExpression(parent) ? parent.properties : (parent as ts.ArrayLiteralExpression).elements;
}

/** The member or element whose value is the id, or a tuple, a record or a call that describes it. */
function entryAround(id: ts.Node): ts.Node | undefined {
  const { parent } = id;
  if (ts.isArrayLiteralExpression(parent)) {
    if (isListOfModels(parent) && !isTuple(parent)) return id;
    return isTuple(parent) && !isValueInMap(id, parent) ? wrapped(parent) : undefined;
  }
  if (isLiteralSchema(parent)) return parent.arguments.length > 1 ? id : elementOrNamed(wrapped(parent));
  if (isCall(parent)) return isDescribedBy(parent, id) ? elementOrNamed(wrapped(parent)) : undefined;
  if (!isMember(parent)) return undefined;
  const [named] = modelsNamedIn(keyOf(parent) ?? "");
  // An entry that leads from one model to another belongs to the first.
  if (named) return modelsNamedIn(id.getText()).includes(named) ? parent : undefined;
  const record = parent.parent;
  if (!ts.isObjectLiteralExpression(record)) return undefined;
  const entry = elementOrNamed(wrapped(record));
  return entry && (isMember(entry) || isRecordOfModel(record, parent)) ? entry : undefined;
}

/** `z.literal(id)`, and the same in Valibot, Convex, TypeBox and Effect. */
export function isLiteralSchema(node: ts.Node): node is ts.CallExpression {
  return /^[lL]iteral$/.test(asMethodCall(node)?.name ?? "");
}

/** As in `addChoices({ … }, { … })` and `union(literal(…), literal(…))`. */
function isListOfArguments(call: ts.Node): boolean {
  const shapeOf = (it: ts.Node): string | undefined => {
    if (ts.isObjectLiteralExpression(it)) return it.properties.map((property) => keyOf(property)).join();
    return isLiteralSchema(it) ? it.expression.getText() : undefined;
  };
  const shapes = ts.isCallExpression(call) ? call.arguments.map(shapeOf) : [];
  return shapes.length > 1 && shapes.every((shape) => shape !== undefined && shape === shapes[0]);
}

function elementOrNamed(value: ts.Node): ts.Node | undefined {
  if (ts.isArrayLiteralExpression(value.parent) || isListOfArguments(value.parent)) return value;
  return isNamedForModel(value.parent) ? value.parent : undefined;
}

/** `SONNET_4_6: …` stands for one model for ever; `smart: …` stands for whichever is current. */
function isNamedForModel(member: ts.Node): boolean {
  return isMember(member) && modelsNamedIn(keyOf(member) ?? "").length > 0;
}

/** A row of a list of rows, with other things than ids in it. */
function isTuple(list: ts.ArrayLiteralExpression): boolean {
  const ids = list.elements.filter((element) => modelMeantBy(stringOf(element) ?? ""));
  const hasMore = !isListOfModels(list) || (ids.length === 1 && list.elements.length === 2);
  return hasMore && ts.isArrayLiteralExpression(wrapped(list).parent);
}

/** A second `["writer", id]` in a Map would be no entry of its own, as the two have one key. */
function isValueInMap(id: ts.Node, pair: ts.ArrayLiteralExpression): boolean {
  const maker = callTaking(wrapped(pair).parent)?.expression.getText();
  const isPair = maker === "Map" || maker === "Object.fromEntries";
  return isPair && pair.elements[1] === id && modelsNamedIn(pair.elements[0]?.getText() ?? "").length === 0;
}

/** Not a command line, nor the parameters of a query. */
function isListOfModels(list: ts.ArrayLiteralExpression): boolean {
  const hasSeveralIds = list.elements.filter((it) => modelMeantBy(stringOf(it) ?? "")).length > 1;
  const looksLikeModel = (element: ts.Expression): boolean => {
    const text = stringOf(unwrap(element));
    if (text !== undefined) return /^(\w[\w./:@-]*)?$/.test(text);
    return (
      ts.isSpreadElement(element) ||
      (hasSeveralIds && ts.isIdentifier(element)) ||
      /^[A-Z][\w.]*$/.test(element.getText())
    );
  };
  const call = callTaking(list);
  const isDestructured = ts.isArrayBindingPattern((wrapped(list).parent as ts.VariableDeclaration).name ?? list);
  const isLaterArgument = call !== undefined && call.arguments?.[0] !== wrapped(list);
  return list.elements.every(looksLikeModel) && !isDestructured && (!isLaterArgument || hasSeveralIds);
}

function isRecordOfModel(record: ts.ObjectLiteralExpression, field: ts.Node): boolean {
  const identities = record.properties.filter((property) => IDENTITY.test(keyOf(property) ?? ""));
  if (identities.some((property) => property === field)) return true;
  const namesModel = (property: ts.Node): boolean =>
    modelsNamedIn(valueOfProperty(property)?.getText() ?? "").length > 0;
  // Each platform's id in a row that goes by this very model belongs to the row.
  const [own] = modelsNamedIn(valueOfProperty(field)?.getText() ?? "");
  const isOwn = (property: ts.Node): boolean => modelMeantBy(stringOf(valueOfProperty(property)) ?? "") === own;
  if (own && identities.some(isOwn)) return true;
  if (!identities.every(namesModel) || !MODEL_FIELD.test(keyOf(field) ?? "")) return false;
  const isPriced = record.properties.some((property) => PRICE_FIELD.test(keyOf(property) ?? ""));
  const isOnlyOne = itemsBeside(wrapped(record)).filter((it) => it.getText().includes(field.getText())).length === 1;
  const isLabelled = record.properties.some((property) => property !== field && namesModel(property));
  return isOnlyOne && (isPriced || isLabelled || keyOf(field) === "name");
}

/** `defineModel(id, "Sonnet 4.6")`, or `rate(id, 3, 15)` among other calls of `rate`. */
function isDescribedBy(call: CallNode, id: ts.Node): boolean {
  const others = (call.arguments ?? []).filter((argument) => argument !== id);
  if (
    others.some(
      (it) =>
        ts.isStringLiteralLike(it) && it.text.includes(" ") && it.text.length < 60 && modelsNamedIn(it.text).length > 0,
    )
  )
    return true;
  const list = wrapped(call).parent;
  const isAlike = (it: ts.Node): boolean => isCall(it) && it.expression.getText() === call.expression.getText();
  const isAmongRows = ts.isArrayLiteralExpression(list) && list.elements.length > 1 && list.elements.every(isAlike);
  return isAmongRows && others.filter(ts.isNumericLiteral).length > 1;
}

/** `dropdown.addOption(id, label)`. */
export function addsOption({ name, call }: MethodCall, id: ts.Node): boolean {
  return /^add(Option|Item|Choice)$/.test(name) && call.arguments[0] === wrapped(id) && call.arguments.length === 2;
}

/** `prices.set(id, …)` or `prices[id] = …`. */
function statementAround(key: ts.Node): Row | undefined {
  const { parent } = wrapped(key);
  const method = asMethodCall(parent);
  const isSet = /^(set|add)$/.test(method?.name ?? "") && method?.call.arguments[0] === wrapped(key);
  const isOption = method !== undefined && addsOption(method, key) && !isCall(method.receiver);
  const isAssigned = isAccess(parent) && isAssignment(parent.parent) && parent.parent.left === parent;
  const statement = isAssigned ? parent.parent.parent : parent.parent;
  const siblings = (isSet || isOption || isAssigned) && ts.isExpressionStatement(statement) && siblingsOf(statement);
  return siblings ? { kind: "statement", node: statement, key, siblings } : undefined;
}

function optionAround(key: ts.Node): Row | undefined {
  const attribute = ts.findAncestor(key, ts.isJsxAttribute);
  const tag = attribute?.parent.parent;
  if (!tag || attribute.name.getText() !== "value" || !/option|item|radio/i.test(tag.tagName.getText()))
    return undefined;
  const node = ts.isJsxOpeningElement(tag) ? tag.parent : tag;
  const { parent } = node;
  if (!ts.isJsxElement(parent) && !ts.isJsxFragment(parent)) return undefined;
  return { kind: "option", node, key, siblings: parent.children.filter((child) => !ts.isJsxText(child)) };
}

/** The text by which a key is found. */
export function textOfKey(key: ts.Node): string {
  if (ts.isPropertyAccessExpression(key)) return key.name.text;
  return stringOf(key) ?? key.getText();
}

/** The keys of the table's other entries that are written in the same place as this one's. */
export function keysBeside(row: Row): ts.Node[] {
  const isWord = (node: ts.Node): node is ts.Node =>
    ts.isStringLiteralLike(node) || ts.isRegularExpressionLiteral(node) || ts.isIdentifier(node);
  return row.siblings.flatMap((sibling) => {
    const words = descendants(sibling, isWord).filter((word) => modelsNamedIn(textOfKey(word)).length > 0);
    const keys = words.map((word) => (ts.isIdentifier(word) && isAccess(word.parent) ? word.parent : word));
    return keys.find((key) => placeOf(key) === placeOf(row.key) && rowAround(key)?.node === sibling) ?? [];
  });
}

function placeOf(key: ts.Node): string {
  const { parent } = wrapped(key);
  if (!isMember(parent)) return String(parent.kind);
  if (parent.name === key) return "name";
  return isNamedForModel(parent) ? "value" : `field ${keyOf(parent)}`;
}
