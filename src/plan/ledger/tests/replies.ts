/** Mocked replies whose blocks have no `type`, which code that now selects by type would not find. */
import { keyCode, stringCode } from "../../../edits/code.js";
import { addItem } from "../../../edits/edit.js";
import { ts } from "../../../syntax/compiler.js";
import { contains, keyOf, propertyOf, valueOfProperty } from "../../../syntax/nodes.js";
import { spellingsOf } from "../../../syntax/source.js";
import type { Book } from "../book.js";
import { assertionsIn, resolved } from "./assertions.js";
import { codeOf, type TestFile } from "./subjects.js";

/** A read that only passes over thinking still finds a block that has no type. */
const SKIPS_THINKING = /!==? ["']thinking["']/;

export function repairReplies(book: Book, { jobs, source }: TestFile): void {
  const readsByType = jobs.some(({ edits }) =>
    edits.some(
      ({ rule, edit }) =>
        rule === "missing-tool-call" || (rule === "content-index" && !SKIPS_THINKING.test(codeOf(edit))),
    ),
  );
  if (!readsByType) return;
  const expected = assertionsIn(source).flatMap((assertion) => assertion.expected);
  for (const { parent: property } of spellingsOf(source, "content")) {
    if (!ts.isObjectLiteralElement(property) || keyOf(property) !== "content") continue;
    if (isOtherShape(property.parent) || expected.some((it) => contains(it, property))) continue;
    const content = valueOfProperty(property);
    const blocks = content && resolved(content);
    for (const item of blocks && ts.isArrayLiteralExpression(blocks) ? blocks.elements : [])
      addType(book, resolved(item));
  }
}

/** A user's turn, or a message of Bedrock's Converse API, whose blocks have no type. */
function isOtherShape(message: ts.Node): boolean {
  return /\brole["']?:\s*["']user["']/.test(message.getText()) || keyOf(message.parent) === "message";
}

function addType(book: Book, block: ts.Expression): void {
  if (!ts.isObjectLiteralExpression(block) || propertyOf(block, "type") || block.properties.some(ts.isSpreadAssignment))
    return;
  const type = (propertyOf(block, "text") && "text") ?? (propertyOf(block, "input") && "tool_use");
  if (!type) return;
  const edits = [addItem(block, `${keyCode("type", block)}: ${stringCode(type, block)}`, undefined)];
  if (book.fix(block, "This mocked block now has the `type` that the code selects it by.", { edits })) return;
  book.note("review", block, `The code now selects blocks by type. Give this mocked one the type "${type}".`);
}
