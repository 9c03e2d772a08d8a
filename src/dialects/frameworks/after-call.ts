/** Puts code where it runs as soon as a framework's call has given its result. */
import { arrowCode, freeName, globalCode, newVariable } from "../../edits/code.js";
import { append, insertAfter, splice, type Edit } from "../../edits/edit.js";
import { fits, indentAt, layOut, styleAt } from "../../edits/style.js";
import { ts } from "../../syntax/compiler.js";
import { hasModifier, isAssignment, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";

/** Statements, given the variable that holds the result: `\n` between lines and a tab per level. */
export type CodeFor = (result: string) => string;

const NAMES = ["result", "reply", "claudeResult"] as const;

/** `if (test) { alarm(message); }`, laid out for the indentation of `place`. `message` is code. */
export function guardCode(test: string, message: string, place: ts.Node, alarm = "throw new Error"): string {
  const callee = globalCode(alarm, place);
  const { semi, trailingCommas } = styleAt(place);
  const line = `\t${callee}(${message})${semi}`;
  const body = fits(line, place) ? line : `\t${callee}(\n\t\t${message}${trailingCommas ? "," : ""}\n\t)${semi}`;
  const head = fits(`if (${test}) {`, place) ? `if (${test}) {` : `if (\n\t${test}\n) {`;
  return `${head}\n${body}\n}`;
}

/** `call` gives a promise of the result. */
export function afterCall(call: ts.CallExpression, codeFor: CodeFor): Edit[] {
  const whole = wrapped(call);
  const isAwaited = ts.findAncestor(call, (node) => (node === whole.parent ? "quit" : ts.isAwaitExpression(node)));
  const isCast = ts.findAncestor(call, (node) => (node === whole.parent ? "quit" : ts.isAssertionExpression(node)));
  return (isAwaited && !isCast ? afterStatement(whole, codeFor) : undefined) ?? chained(call, codeFor);
}

function afterStatement(awaited: ts.Node, codeFor: CodeFor): Edit[] | undefined {
  const { parent } = awaited;
  if (ts.isExpressionStatement(parent)) return throughVariable(parent, awaited, codeFor);
  if (ts.isReturnStatement(parent)) return throughVariable(parent, awaited, codeFor, "return");
  if (isAssignment(parent) && ts.isIdentifier(parent.left) && ts.isExpressionStatement(parent.parent)) {
    const isPlain = parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    return isPlain ? insertAfter(parent.parent, codeFor(parent.left.text)) : undefined;
  }
  if (!ts.isVariableDeclaration(parent) || parent.type) return undefined;
  const statement = parent.parent.parent;
  if (!ts.isVariableStatement(statement) || statement.declarationList.declarations.length > 1) return undefined;
  if (ts.isIdentifier(parent.name)) return insertAfter(statement, codeFor(parent.name.text));
  const pattern = sourceOf(parent).text.slice(statement.getStart(), parent.name.end);
  const canMove = !/\/[/*]|\n/.test(pattern) && !hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  return canMove ? throughVariable(statement, awaited, codeFor, `${pattern} =`) : undefined;
}

/** Gives the result a variable of its own. What stood before the call, `use`, then gets that variable. */
function throughVariable(statement: ts.Statement, awaited: ts.Node, codeFor: CodeFor, use?: string): Edit[] {
  const name = newVariable(NAMES, statement, statement);
  const declared = splice(statement, statement.getStart(), awaited.getStart(), `const ${name} = `, 5);
  const rest = use === undefined ? "" : `\n${use} ${name}${styleAt(statement).semi}`;
  return [{ ...declared, moves: true } as Edit, ...insertAfter(statement, codeFor(name) + rest)];
}

function chained(call: ts.CallExpression, codeFor: CodeFor): Edit[] {
  const name = freeName(NAMES, call);
  const style = styleAt(call);
  const body = `{\n\t${codeFor(name).replaceAll("\n", "\n\t")}\n\treturn ${name}${style.semi}\n}`;
  return [append(call, layOut(`.then(${arrowCode(name, undefined, body, call)})`, indentAt(call), style), -6)];
}
