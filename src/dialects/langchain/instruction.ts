/** Asks for the tool in the prompt of each run that a binding used to force. */
import { arrowCode, objectCode, operandCode, stringCode, templateInside, type Part } from "../../edits/code.js";
import { addItem, append, prepend, splice, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate, isString } from "../../flow/evaluate.js";
import { follow } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import { originsOf, type Gate } from "./gate.js";
import { listsIn } from "./turns.js";
import type { Binding, Run, Stage } from "./uses.js";

export interface Ask {
  /** The tool's name; undefined for any tool. */
  tool: string | undefined;
  gate: Gate | undefined;
  /** The reply is sent back later, and its thinking is valid only after the same turns. */
  isReplayed: boolean;
}

function sentenceOf({ tool }: Ask): string {
  return `Respond by calling ${tool === undefined ? "one of the provided tools" : `the ${tool} tool`}.`;
}

/** Empty where the sentence is there already; undefined where it has no place. */
export function askForCall(run: Run, binding: Binding, ask: Ask): Edit[] | undefined {
  const { feed } = run.stage;
  const isOwn = originsOf(feed?.to ?? run.receiver, binding.call).every(({ node }) => node === binding.call);
  if (!isOwn && binding.call !== run.call) return undefined;
  if (feed) return ask.gate || ask.isReplayed ? undefined : afterTemplate(feed, ask);
  const [input] = run.call.arguments;
  if (!input || run.name === "batch") return undefined;
  if (input.getText().includes(sentenceOf(ask))) return [];
  if (ask.isReplayed) return inOpening(input, ask);
  const values = evaluate(input, anywhereAt(input));
  if (values.every(isString)) return afterText(input, ask);
  if (values.every(isList)) return afterList(input, ask);
  return !ask.gate && values.every(isPromptValue)
    ? [prepend(input, "[...("), append(input, `).toChatMessages(), ${turnCode(ask, input)}]`)]
    : undefined;
}

function isList(value: Value): boolean {
  if (value.kind === "external") return value.path.at(-2) === "formatMessages";
  if (value.kind !== "unknown") return value.kind === "array";
  // A graph's state keeps its list of messages under this key.
  return value.type?.isArray === true || /(?:^|\.)messages$/.test(value.node.getText());
}

function isTemplate(value: Value): boolean {
  return value.kind === "external" && (value.path[0] ?? "").endsWith("PromptTemplate") && !value.path.includes("pipe");
}

function isPromptValue(value: Value): boolean {
  return (
    value.kind === "external" && isTemplate(value) && /^(?:invoke|formatPromptValue)$/.test(value.path.at(-2) ?? "")
  );
}

function turnCode(ask: Ask, at: ts.Node): string {
  return objectCode({ role: stringCode("user", at), content: stringCode(sentenceOf(ask), at) }, at);
}

function afterText(text: ts.Expression, ask: Ask): Edit[] | undefined {
  const sentence = `\n\n${sentenceOf(ask)}`;
  const test = ask.gate?.testAt(text);
  if (ask.gate && !test) return undefined;
  const part: Part = test ? { code: `${test} ? ${stringCode(sentence, text)} : ${stringCode("", text)}` } : sentence;
  const isTemplateLiteral = ts.isTemplateLiteral(text);
  if (isTemplateLiteral || (ts.isStringLiteral(text) && !test))
    return [splice(text, text.end - 1, text.end - 1, templateInside([part]))];
  return [prepend(text, "`${"), append(text, `}${templateInside([part])}\``)];
}

function afterList(list: ts.Expression, ask: Ask): Edit[] | undefined {
  const test = ask.gate?.testAt(list);
  if (ask.gate && !test) return undefined;
  const turn = test ? `...(${test} ? [${turnCode(ask, list)}] : [])` : turnCode(ask, list);
  if (ts.isArrayLiteralExpression(list)) return [addItem(list, turn, list.elements.at(-1))];
  const [open, close] = operandCode(list) === list.getText() ? ["", ""] : ["(", ")"];
  return [prepend(list, `[...${open}`), append(list, `${close}, ${turn}]`)];
}

/** The same turn opens every run, so what is said there stays in the history. */
function inOpening(input: ts.Expression, ask: Ask): Edit[] | undefined {
  const [list, ...others] = evaluate(input, anywhereAt(input));
  if (!list || others.length > 0 || !ts.isArrayLiteralExpression(list.node)) return undefined;
  const { escapes, gaps } = follow([{ node: list.node, frame: list.frame }]);
  const isForThisRun = gaps.length === 0 && escapes.every(({ node }) => node === input);
  const [first] = list.node.elements;
  const text = first && isForThisRun ? textOfTurn(first) : undefined;
  if (text?.getText().includes(sentenceOf(ask))) return [];
  return text && evaluate(text, anywhereAt(text)).every(isString) ? afterText(text, ask) : undefined;
}

function textOfTurn(turn: ts.Expression): ts.Expression | undefined {
  if (ts.isArrayLiteralExpression(turn)) return turn.elements[1];
  if (ts.isNewExpression(turn)) return turn.arguments?.[0];
  const content = ts.isObjectLiteralExpression(turn) ? propertyOf(turn, "content") : undefined;
  return content && ts.isPropertyAssignment(content) ? valueOfProperty(content) : undefined;
}

/** In the template if nothing else uses it, else in a step of its own between the template and the model. */
function afterTemplate({ from, to }: NonNullable<Stage["feed"]>, ask: Ask): Edit[] | undefined {
  const templates = evaluate(from, anywhereAt(from));
  if ([from, ...templates.map(({ node }) => node)].some((node) => node.getText().includes(sentenceOf(ask)))) return [];
  if (templates.length === 0 || !templates.every(isTemplate)) return undefined;
  const [list, ...others] = listsIn(templates);
  const isInline = list && others.length === 0 && asMethodCall(list.node.parent)?.name === "fromMessages";
  if (isInline && ts.isArrayLiteralExpression(list.node) && isUsedOnce(list.node.parent)) {
    const pair = `[${stringCode("human", list.node)}, ${stringCode(sentenceOf(ask), list.node)}]`;
    return [addItem(list.node, pair, list.node.elements.at(-1))];
  }
  const step = arrowCode("value", undefined, `[...value.toChatMessages(), ${turnCode(ask, to)}]`, to);
  return ts.isArrayLiteralExpression(to.parent) ? [addItem(to.parent, step, from)] : [append(from, `.pipe(${step})`)];
}

function isUsedOnce(template: ts.Node): boolean {
  const { holders, carriers, gaps } = follow([{ node: template, frame: anywhereAt(template) }]);
  const names = holders.filter(({ node }) => ts.isIdentifier(node));
  return gaps.length === 0 && carriers.length <= 1 && names.length <= 1;
}
