/** The places at which code can run right after a reply has arrived. */
import type { Level } from "../../dialects/dialect.js";
import { arrowCode, freeName, newVariable } from "../../edits/code.js";
import { append, insertAfter, insertFirst, splice, type Edit } from "../../edits/edit.js";
import { indentAt, layOut, styleAt } from "../../edits/style.js";
import { evaluate } from "../../flow/evaluate.js";
import { declaredType } from "../../flow/expected.js";
import { callsOf, type Holder } from "../../flow/flow.js";
import { isNullish } from "../../flow/values.js";
import { isGenericAt } from "../../requests/replies/generic-client.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  enclosingFunction,
  exitOf,
  hasModifier,
  isAssignment,
  isFunction,
  keyOf,
  siblingsOf,
  statementOf,
  unwrap,
  wrapped,
} from "../../syntax/nodes.js";
import { isNamed } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import { flattenedCode } from "./patterns.js";

export interface Site {
  holder: Holder;
  level: Level;
  /** The variable that has the message there. */
  name: string;
  /** The author's own variable, if it is one. */
  variable?: ts.Node;
  /** A node whose scope and indentation the code gets. */
  place: ts.Node;
  /** The variable can also be null, as after a `catch`. */
  nullable: boolean;
  /** The author's own exit for a cut-off reply comes first. */
  cutOffHandled: boolean;
  insert(code: string): Edit[];
}

const NAMES = ["response", "reply", "claudeReply"] as const;

export function siteAt(request: Request, level: Level): Site | undefined {
  if (isGenericAt(request, level)) return undefined;
  const holders = request.reply.message.holders
    .filter(({ frame, node }) => frame === level.frame && node.getSourceFile() === level.call.getSourceFile())
    .filter((holder) => !stepsTo(holder).some(isRewrapped));
  const named = holders.find(({ node }) => !ts.isExpression(node));
  const common = { level, nullable: false, cutOffHandled: false };
  const [first] = holders;
  const own = named && isOnlySource(named, request) ? inVariable(request, named) : undefined;
  const site =
    own ??
    inMember(request, holders) ??
    (first && ts.isCallExpression(first.node) ? onPromise(request, first) : undefined);
  return site && { ...common, ...site };
}

type Found = Pick<Site, "holder" | "name" | "place" | "insert"> & Partial<Site>;

function stepsTo(holder: Holder): Holder[] {
  return holder.from?.frame === holder.frame ? [...stepsTo(holder.from), holder] : [holder];
}

/** A helper has put its callback's reply into something of its own, such as `[error, reply]`, where it may be missing. */
function isRewrapped({ node, path, from }: Holder): boolean {
  const callback = from && path.length > from.path.length ? enclosingFunction(from.node) : undefined;
  return callback !== undefined && callTaking(callback) === node && asMethodCall(node)?.name !== "map";
}

/** False if the variable may get something other than this reply, such as a cached or made-up one. */
function isOnlySource(holder: Holder, request: Request): boolean {
  const steps = stepsTo(holder).filter((step) => request.reply.message.holders.includes(step));
  const joinsOthers = ({ node }: Holder): boolean =>
    ts.isConditionalExpression(node) ||
    ts.isBinaryExpression(node) ||
    (request.sink.sdk !== undefined &&
      asMethodCall(node)?.name === "catch" &&
      !/=>\s*(null|undefined)\b|throw\b/.test(asMethodCall(node)?.call.arguments[0]?.getText() ?? ""));
  return (
    !steps.some(joinsOthers) &&
    !(holder.from && evaluate(holder.from.node, holder.frame).some(({ kind }) => kind === "object"))
  );
}

function inVariable(request: Request, holder: Holder): Found | undefined {
  const { node, from } = holder;
  const parameter = ts.isBindingElement(node) ? node.parent.parent : node;
  if (ts.isParameter(parameter)) {
    const body = isFunction(parameter.parent) && parameter.parent.body;
    const isCallback = body && /^(then|on)$/.test(asMethodCall(callTaking(parameter.parent))?.name ?? "");
    return isCallback && isNamed(node)
      ? { holder, name: node.name.text, variable: node, place: body, insert: (code) => insertFirst(body, code) }
      : undefined;
  }
  const source = ts.isBindingElement(node) ? ts.findAncestor(node, ts.isVariableDeclaration)?.initializer : from?.node;
  const statement = source && statementOf(source);
  const isAwaited =
    stepsTo(holder).some((step) => ts.isAwaitExpression(step.node)) || source?.getText().startsWith("JSON.parse");
  if (!statement || !source || !isAwaited) return undefined;
  const isPlain = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations.length === 1
    : ts.isExpressionStatement(statement) && isAssignment(statement.expression);
  if (!isPlain) return undefined;
  if (!isNamed(node))
    return ts.isVariableDeclaration(node) && !node.type ? beforePattern(holder, node, statement) : undefined;

  // A `try` around the decoding alone is for malformed JSON, and must not catch the guard.
  const { parent: block } = statement;
  const attempt =
    ts.isBlock(block) && ts.isTryStatement(block.parent) && !request.levels.some(({ call }) => contains(block, call))
      ? block.parent
      : undefined;
  const isDecoding = attempt && /JSON\.parse|\.json\(/.test(source.getText()) && !contains(attempt, node);
  const start = isDecoding ? attempt : statement;
  const leading = leadingStatements(request, start, node.name.text);
  const checks = leading.filter(ts.isIfStatement);
  const last = leading.at(-1) ?? start;
  const nullable =
    (isDecoding && !exitOf(attempt.catchClause?.block)) ||
    stepsTo(holder).some(
      (step) => asMethodCall(step.node)?.name === "catch" && !/throw\b/.test(step.node.getText().slice(-300)),
    ) ||
    evaluate(source, holder.frame).some(isNullish) ||
    (request.reply.typeAt(from ?? holder).mayBeMissing &&
      declaredType(source as ts.Expression)?.mayBeMissing !== false);
  return {
    holder,
    name: node.name.text,
    variable: node,
    place: siblingsOf(last)?.find((sibling) => sibling.pos === last.end) ?? last,
    nullable: nullable && !checks.some((check) => check.expression.getText().startsWith(`!${node.name.text}`)),
    cutOffHandled: checks.some((check) => /max_tokens/.test(check.expression.getText())),
    insert: (code) => insertAfter(last, code),
  };
}

/** The message is a member of what was awaited, as axios's `response.data` is. */
function inMember(request: Request, holders: readonly Holder[]): Found | undefined {
  const [holder] = holders;
  const access = holder?.node;
  const owner = holder && stepsTo(holder).findLast(({ node }) => ts.isVariableDeclaration(node));
  if (
    !holder ||
    !access ||
    !owner ||
    !ts.isPropertyAccessExpression(access) ||
    !ts.isIdentifier(unwrap(access.expression))
  )
    return undefined;
  const found = inVariable(request, owner);
  return found && { ...found, holder, name: access.getText(), variable: undefined };
}

/** What must keep its turn: the author's exits for an HTTP error, a refusal or a cut-off, and the log of billed tokens. */
function leadingStatements({ reply, dialect }: Request, statement: ts.Node, name: string): ts.Statement[] {
  const checks: ts.Statement[] = [];
  const siblings = siblingsOf(statement) ?? [];
  for (const next of siblings.slice(siblings.indexOf(statement as ts.Statement) + 1)) {
    const exit = ts.isIfStatement(next) && exitOf(next.thenStatement);
    const test = exit ? next.expression.getText() : "";
    const isPlainThrow = exit && /^throw (new )?Error\(/.test(exit.getText());
    const checksStop =
      (test.includes(dialect.stopReason) || /["'](refusal|max_tokens)["']/.test(test)) && !isPlainThrow;
    if (exit && (checksStop || /\.(ok|status|error)\b|["']error["']/.test(test) || test === `!${name}`))
      checks.push(next);
    else if (
      reply.contentReads.some(({ node }) => contains(next, node)) ||
      (!exit && reply.message.holders.some(({ node }) => contains(next, node) && callTaking(node))) ||
      !(ts.isVariableStatement(next) || ts.isExpressionStatement(next) || exit)
    )
      break;
    else if (ts.isExpressionStatement(next) && reply.usageRecords.some((record) => contains(next, record)))
      checks.push(next);
  }
  return checks;
}

/** `const { content } = await …` gets a variable for the whole message first. */
function beforePattern(holder: Holder, declaration: ts.VariableDeclaration, statement: ts.Statement): Found {
  const name = newVariable(NAMES, statement, statement);
  const { name: pattern, parent: list } = declaration;
  const keyword = sourceOf(list).text.slice(list.getStart(), pattern.getStart());
  const rest = `${keyword}${flattenedCode(pattern)} = ${name}${styleAt(list).semi}`;
  const renamed = { ...splice(declaration, list.getStart(), pattern.end, `const ${name}`), moves: true };
  const isUsable = !/\/[/*]/.test(pattern.getText()) && !hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  const insert = (code: string): Edit[] => [renamed, ...insertAfter(statement, `${code}\n${rest}`)];
  return isUsable
    ? { holder, name, place: statement, insert }
    : chained(holder, stepsTo(holder).findLast(({ node }) => ts.isCallExpression(node))?.node ?? declaration);
}

function onPromise(request: Request, holder: Holder): Found | undefined {
  const call = holder.node;
  const isParsed = call.getText().startsWith("JSON.parse");
  const usesApiPromise = ["withResponse", "asResponse"].some(
    (name) => callsOf(request.reply.result.holders, name).length > 0,
  );
  const whole = wrapped(call);
  const fn = enclosingFunction(call);
  const isAwaited = isParsed || /^\(*await\b/.test(whole.getText());
  const isReturned =
    ts.isReturnStatement(whole.parent) &&
    fn &&
    (isAwaited ||
      (hasModifier(fn, ts.SyntaxKind.AsyncKeyword) &&
        whole === call &&
        !ts.findAncestor(call, (it) => (it === fn ? "quit" : ts.isTryStatement(it)))));
  // Under Node's types `json()` gives `unknown`, which a callback could not look into.
  const isUnknown = sourceOf(call).typed && keyOf((call as ts.CallExpression).expression) === "json";
  if (!isReturned) return isParsed || isUnknown || usesApiPromise ? undefined : chained(holder, call);
  const statement = whole.parent;
  const name = newVariable(NAMES, statement, statement);
  const typed = request.reply.message.holders.find(({ node }) => node === whole) ?? holder;
  const renamed = splice(
    statement,
    statement.getStart(),
    whole.getStart(),
    `const ${name} = ${isAwaited ? "" : "await "}`,
  );
  return {
    holder: typed,
    name,
    place: statement,
    insert: (code) => [renamed, ...insertAfter(statement, `${code}\nreturn ${name}${styleAt(call).semi}`)],
  };
}

function chained(holder: Holder, call: ts.Node): Found {
  const name = freeName(NAMES, call);
  const style = styleAt(call);
  const insert = (code: string): Edit[] => {
    const body = `{\n\t${code.replaceAll("\n", "\n\t")}\n\treturn ${name}${style.semi}\n}`;
    return [append(call, layOut(`.then(${arrowCode(name, undefined, body, call)})`, indentAt(call), style), -6)];
  };
  return { holder: stepsTo(holder).find(({ node }) => node === call) ?? holder, name, place: call, insert };
}
