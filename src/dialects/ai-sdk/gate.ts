/** A test of the model object, for settings that Claude shares with other providers. */
import { freeName, newVariable, stringCode } from "../../edits/code.js";
import { append, hoist, unitOf, type Edit } from "../../edits/edit.js";
import { layOut, styleAt } from "../../edits/style.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { isPortable } from "../../flow/portable.js";
import type { Condition, Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { isNegation, propertyOf, returnedExpressions, unwrap, valueOfProperty } from "../../syntax/nodes.js";
import { lookUp } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Call } from "../dialect.js";

const NEW_CLAUDE = "/claude-[a-z]+-5/";
const NAME = "isClaude5";

/** What the test comes out as on Claude 5, if it is a call of the function that `gateOf` writes. */
function outcomeOf(test: ts.Expression, condition: Condition): boolean | undefined {
  const node = unwrap(test);
  if (isNegation(node)) return outcomeOf(node.operand, condition) === true ? false : undefined;
  if (!ts.isCallExpression(node)) return undefined;
  const returned = functionsCalledBy(node, condition.frame).flatMap(({ fn }) => returnedExpressions(fn));
  return (returned.length === 1 && returned[0]?.getText().startsWith(`${NEW_CLAUDE}.test(`)) || undefined;
}

/** False for a value that such a test keeps from Claude 5. */
export function isOnNewClaude({ when }: Value): boolean {
  return when.every((condition) => !condition.test || outcomeOf(condition.test, condition) !== !condition.holds);
}

function declaration(name: string, at: ts.Node): Edit {
  const { file, typed } = sourceOf(at);
  const style = styleAt(at);
  const signature = typed ? "(model: string | { modelId: string }): boolean" : "(model)";
  const code = [
    "\n\n/** Claude 5 and later take other settings than the models that share this code. */",
    `function ${name}${signature} {`,
    `\tconst id = typeof model === ${stringCode("string", at)} ? model : model.modelId${style.semi}`,
    `\treturn ${NEW_CLAUDE}.test(id)${style.semi}`,
    "}",
  ].join("\n");
  return append(file.statements.at(-1) as ts.Node, layOut(code, "", style), 20);
}

/** Only for options that are written at the call, where the model and the settings stand side by side. */
export function gateOf({ sink, body }: Call): { test: string; edits: Edit[] } | undefined {
  const options = body.node;
  if (!ts.isObjectLiteralExpression(options) || options.parent !== sink.call) return undefined;
  const model = valueOfProperty(propertyOf(options, "model"));
  if (!model) return undefined;
  const existing = lookUp(NAME, options);
  const isDeclared = existing?.getText().includes(NEW_CLAUDE) === true;
  const name = isDeclared ? NAME : freeName([NAME], options);
  const declared = isDeclared ? [] : [declaration(name, options)];
  if (isPortable(model, options)) return { test: `${name}(${model.getText()})`, edits: declared };
  const unit = unitOf(options);
  const isConditional = (node: ts.Node): boolean => ts.isConditionalExpression(node) || ts.isBinaryExpression(node);
  const isAlwaysRun = !ts.findAncestor(options, (node) => (node === unit.parent ? "quit" : isConditional(node)));
  if (!isAlwaysRun || ts.isClassDeclaration(unit) || ts.isIterationStatement(unit, false)) return undefined;
  const variable = newVariable(["model", "languageModel"], unit, model.parent);
  return { test: `${name}(${variable})`, edits: [...declared, ...hoist(model, variable)] };
}
