/** Blocks that are picked by position in a destructuring pattern. */
import { newVariable } from "../../edits/code.js";
import { insertAfter, insertFirst, splice, unitOf, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, hasModifier, isFunction, keyOf } from "../../syntax/nodes.js";
import type { Job } from "../job.js";
import { filtered } from "./block-code.js";

/** `const [first] = list` becomes `const [first] = list.filter(…)`. Within a larger pattern it gets a line of its own. */
export function selectInPattern(job: Job, element: ts.BindingElement, test: string): Edit[] | undefined {
  const pattern = element.parent;
  const owner = pattern.parent;
  if (pattern.elements.length > 1) return undefined;
  if (ts.isVariableDeclaration(owner)) return owner.initializer && filtered(owner.initializer, test);
  if (!isNestedList(owner)) return undefined;

  const root = ts.findAncestor(owner, (it) => ts.isVariableDeclaration(it) || ts.isParameter(it)) as ts.Node;
  const selection = `${oneLine(pattern.getText())} = ${listName(owner)}.filter(${test})${styleAt(root).semi}`;
  const line = afterDeclaration(root, selection);
  // A guard writes the whole pattern again after its own code, flattened in the same way.
  const isMoved = job.edits.some(({ edit }) => edit.at === root && edit.kind === "splice" && edit.moves);
  const flattened = { ...splice(owner, owner.getStart(), owner.end, flatElement(owner)), moves: true };
  return line && (isMoved ? line : [flattened, ...line]);
}

function afterDeclaration(root: ts.Node, selection: string): Edit[] | undefined {
  if (isFunction(root.parent)) return root.parent.body && insertFirst(root.parent.body, `const ${selection}`);
  const list = root.parent;
  const statement = list.parent;
  const isPlain = ts.isVariableStatement(statement) && !hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  if (!isPlain || statement.declarationList.declarations.length > 1) return undefined;
  return insertAfter(statement, `${list.getFirstToken()?.getText()} ${selection}`);
}

/** The `content: [first]` of a pattern. */
function isNestedList(node: ts.Node): node is ts.BindingElement {
  const isList = ts.isBindingElement(node) && ts.isArrayBindingPattern(node.name) && !node.initializer;
  return isList && keyOf(node) === "content" && !/\/[/*]/.test(node.getText());
}

function listName(element: ts.BindingElement): string {
  const parameter = ts.findAncestor(element, (it) => (ts.isStatement(it) ? "quit" : ts.isParameter(it)));
  return newVariable(["content", "blocks"], parameter ?? unitOf(element), element);
}

function flatElement(element: ts.BindingElement): string {
  const name = listName(element);
  return name === "content" ? name : `content: ${name}`;
}

/** The pattern on one line, with a name in place of a list pattern for the content. */
export function flattenedCode(pattern: ts.Node): string {
  const [nested] = descendants(pattern, isNestedList);
  return oneLine(nested ? pattern.getText().replace(nested.getText(), () => flatElement(nested)) : pattern.getText());
}

function oneLine(code: string): string {
  return code.replace(/,?\s*\n\s*(?=\})|\s*\n\s*/g, " ");
}
