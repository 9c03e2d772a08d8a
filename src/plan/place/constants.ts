/** Named constants for settings whose key the package's types lack: a spread is not checked for extra keys. */
import type { Literal } from "../../dialects/change.js";
import { literalCode } from "../../dialects/common/literal-code.js";
import { castCode, newVariable } from "../../edits/code.js";
import { insertBefore, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";

const namesByFile = new WeakMap<ts.SourceFile, Map<string, { name: string; unit: ts.Node }>>();

/** One for each file, above the first statement that follows its imports. */
export function namedConstant(wanted: string, json: Literal, user: ts.Node): { name: string; edits: Edit[] } {
  const file = user.getSourceFile();
  const code = castCode(literalCode(json, file.endOfFileToken), "const", user);
  const known = remember(namesByFile, file, () => new Map<string, { name: string; unit: ts.Node }>());
  const { name, unit } = remember(known, code, () => {
    const first = file.statements.find((it) => !isPreamble(it)) as ts.Statement;
    // One body can need a constant for each of its models, so the name goes by the value and not by its user.
    return { name: newVariable([wanted], first, { code }), unit: first };
  });
  const { semi } = styleAt(user);
  const hasComment = unit.getFullText().slice(0, unit.getLeadingTriviaWidth()).trim() !== "";
  const gap = ts.isVariableStatement(unit) && !hasComment ? "" : "\n";
  return {
    name,
    edits: insertBefore(unit, `const ${name} = ${code}${semi}${gap}`, -3),
  };
}

function isPreamble(statement: ts.Statement): boolean {
  const isDirective = ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression);
  return isDirective || ts.isImportDeclaration(statement) || ts.isImportEqualsDeclaration(statement);
}
