/** How each kind of unused declaration is taken out, without losing an effect that it had. */
import { callersOf } from "../flow/callers.js";
import { isPure } from "../flow/portable.js";
import { ts } from "../syntax/compiler.js";
import { isInMarkup } from "../syntax/markup.js";
import { exportedName, loadedBy, moduleAt } from "../syntax/modules.js";
import {
  asMethodCall,
  callOf,
  descendants,
  hasModifier,
  isFunction,
  unwrap,
  keyOf,
  type CallNode,
} from "../syntax/nodes.js";
import { isNamed, referencesTo, thisUses } from "../syntax/scope.js";
import { isChecked, sourceOf } from "../syntax/source.js";
import { cut, prepend, removeItem, removeStatement, splice, type Edit } from "./edit.js";

const READS_TEXT = /^(?:at|slice|split|trim|toLowerCase|toUpperCase)$/;

/** Whether loading the module does more than declare things, as one that reads `.env` does. */
function actsOnLoad(specifier: ts.Node): boolean {
  const target = moduleAt(specifier);
  if (target?.kind !== "module") return target?.kind === "missing";
  return target.source.file.statements.some((statement) => {
    if (ts.isImportDeclaration(statement)) return !statement.importClause;
    const isExport = /^(?:module\.)?exports\b|^["']/.test(statement.getText());
    return (
      ts.isIfStatement(statement) || ts.isTryStatement(statement) || (ts.isExpressionStatement(statement) && !isExport)
    );
  });
}

function isInert(initializer: ts.Expression | undefined): boolean {
  if (!initializer || isPure(initializer)) return true;
  const value = unwrap(initializer);
  if (isFunction(value)) return true;
  const specifier = loadedBy(value);
  if (specifier) return !actsOnLoad(specifier);
  if (!ts.isCallExpression(value) || !value.arguments.every(isInert)) return false;
  const method = asMethodCall(value);
  if (method && READS_TEXT.test(method.name)) return isInert(method.receiver);
  return /^(?:Number|parseInt|parseFloat|Math\.\w+)$/.test(value.expression.getText());
}

function removeVariable(declaration: ts.VariableDeclaration, orphans: ReadonlySet<ts.Node>): Edit[] {
  const { parent: list, initializer } = declaration;
  if (ts.isForOfStatement(list.parent) && isNamed(declaration)) return markedUnusedName(declaration.name);
  if (ts.isCatchClause(list) || !ts.isVariableStatement(list.parent)) return [];
  const goes = (it: ts.VariableDeclaration): boolean =>
    (it === declaration || orphans.has(it)) && isInert(it.initializer);
  if (list.declarations.every(goes)) return [removeStatement(list.parent)];
  if (list.declarations.length > 1) return goes(declaration) ? [removeItem(declaration)] : [];
  const effect = initializer as ts.Expression;
  // An effect stays, as a statement where it can be one.
  const isCalled = ts.isCallExpression(effect) || ts.isAwaitExpression(effect);
  const standsAlone = isCalled && /^(?!(?:async )?function\b)[\w$]/.test(effect.getText());
  return standsAlone ? [splice(declaration, list.getStart(), effect.getStart(), "")] : [];
}

/** Every call of a function that only its own file can call. Undefined if it is also handed on. */
function localCallsOf(fn: ts.Node): CallNode[] | undefined {
  if (ts.isMethodDeclaration(fn)) return privateCallsOf(fn);
  const declaration = ts.isFunctionDeclaration(fn) ? fn : fn.parent;
  const isPlain = ts.isFunctionDeclaration(declaration) || (ts.isVariableDeclaration(declaration) && !declaration.type);
  if (!isPlain || !isNamed(declaration) || exportedName(declaration)) return undefined;
  const source = sourceOf(fn);
  const name = declaration.name.text;
  const isModule = /^(?:import|export)\b|\brequire\(/m.test(source.text);
  const references = referencesTo(declaration);
  // Another mention of the name may be an overload.
  const isWhole =
    isModule && !isInMarkup(source, name) && source.identifiers.get(name)?.length === references.length + 1;
  const calls = references.map(callOf);
  return isWhole && calls.every((call) => call !== undefined) ? calls : undefined;
}

function privateCallsOf(method: ts.MethodDeclaration): CallNode[] | undefined {
  const name = method.name.getText();
  if (!ts.isClassLike(method.parent) || !hasModifier(method, ts.SyntaxKind.PrivateKeyword)) return undefined;
  const calls = thisUses(method.parent, name).map(callOf);
  // Any other mention of the name may be an overload, or a call on another instance.
  const isWhole = sourceOf(method).identifiers.get(name)?.length === calls.length + 1;
  return isWhole && calls.every((call) => call !== undefined) ? calls : undefined;
}

/** An optional last parameter that no caller in the project passes. */
function isNeverGiven(parameter: ts.ParameterDeclaration): boolean {
  const { parent: fn, questionToken, initializer } = parameter;
  const isOptional = questionToken !== undefined || (initializer !== undefined && isInert(initializer));
  if (!isFunction(fn) || !isOptional || fn.parameters.at(-1) !== parameter || fn.parameters.length < 2) return false;
  if (/\barguments\b|@param/.test(fn.getFullText()) || mayBeOverridden(fn)) return false;
  const { calls, takers, open, gaps } = callersOf(fn);
  const passesIt = ({ arguments: given }: CallNode): boolean =>
    given !== undefined && (given.length >= fn.parameters.length || given.some(ts.isSpreadElement));
  const mayBreakUnseen = isChecked(fn) && (open || mayBeCalledByTest(fn));
  return takers.length + gaps.length === 0 && !calls.some(passesIt) && !mayBreakUnseen;
}

/** A test's calls are no requests, and so are not among the callers, but they must still type-check. */
function mayBeCalledByTest(fn: ts.Node): boolean {
  const { project, path } = sourceOf(fn);
  const name = keyOf(fn) ?? keyOf(fn.parent);
  const files = name === undefined ? project.importers.filesImporting(path) : project.search.filesWith(name);
  return files.some((file) => file !== path && project.isTest(file));
}

/** A subclass's method must stay assignable to this one. */
function mayBeOverridden(fn: ts.Node): boolean {
  return (
    ts.isClassElement(fn) &&
    !hasModifier(fn, ts.SyntaxKind.StaticKeyword) &&
    !hasModifier(fn, ts.SyntaxKind.PrivateKeyword)
  );
}

/** A parameter goes with its arguments where all of them are in sight. Elsewhere an underscore marks it as unused. */
function removeParameter(parameter: ts.ParameterDeclaration): Edit[] {
  const { parent: fn, name } = parameter;
  if (parameter.modifiers?.length) return [splice(parameter, parameter.getStart(), name.getStart(), "_")];
  const index = fn.parameters.indexOf(parameter);
  const calls =
    isFunction(fn) && fn.parameters.length > 1 && !/\barguments\b|@param/.test(fn.getFullText())
      ? localCallsOf(fn)
      : undefined;
  const given = calls?.flatMap((call) => call.arguments?.[index] ?? []) ?? [];
  const isSpread = calls?.some((call) => call.arguments?.some(ts.isSpreadElement));
  if (calls && !isSpread && !parameter.dotDotDotToken && given.every(isInert))
    return [parameter, ...given].map(removeItem);
  if (isNeverGiven(parameter)) return [removeItem(parameter)];
  return markedUnusedName(name);
}

function markedUnusedName(name: ts.Node): Edit[] {
  return isChecked(name) && !name.getText().startsWith("_") ? [prepend(name, "_")] : [];
}

function isPassedKey({ parent: fn }: ts.ParameterDeclaration, { name, propertyName }: ts.BindingElement): boolean {
  if (!isFunction(fn)) return false;
  const { calls, gaps } = callersOf(fn);
  return (
    gaps.length > 0 ||
    mayBeCalledByTest(fn) ||
    calls.some((call) => call.getText().includes((propertyName ?? name).getText()))
  );
}

function markedUnused({ name, propertyName }: ts.BindingElement): Edit[] {
  if (name.getText().startsWith("_")) return [];
  return [prepend(name, propertyName ? "_" : `${name.getText()}: _`)];
}

function removeBinding(element: ts.BindingElement, orphans: ReadonlySet<ts.Node>): Edit[] {
  if (!ts.isObjectBindingPattern(element.parent)) return [];
  const { elements, parent: whole } = element.parent;
  // Beside a rest element, the name keeps its key out of the rest.
  if (elements.some((it) => it.dotDotDotToken)) return [];
  // A parameter with no annotation takes its type from the pattern, and callers may still pass the key.
  if (ts.isParameter(whole) && !whole.type && isChecked(whole) && isPassedKey(whole, element))
    return markedUnused(element);
  const isLast = elements.every((it) => orphans.has(it));
  return isLast && ts.isVariableDeclaration(whole) ? removeVariable(whole, orphans) : [removeItem(element)];
}

function removeImport(name: ts.Node, statement: ts.ImportDeclaration, orphans: ReadonlySet<ts.Node>): Edit[] {
  const clause = statement.importClause as ts.ImportClause;
  const bindings = clause.namedBindings;
  const keepsDefault = clause.name !== undefined && !orphans.has(clause);
  const keepsBindings =
    bindings !== undefined &&
    (ts.isNamedImports(bindings) ? bindings.elements : [bindings]).some((it) => !orphans.has(it));
  if (!keepsDefault && !keepsBindings) {
    const { moduleSpecifier } = statement;
    const isNeeded = !/^type\b/.test(clause.getText()) && actsOnLoad(moduleSpecifier);
    return [
      isNeeded ? splice(statement, clause.getStart(), moduleSpecifier.getStart(), "") : removeStatement(statement),
    ];
  }
  if (!clause.name || !bindings) return [removeItem(name)];
  if (name === clause) return [splice(clause, clause.name.getStart(), bindings.getStart(), "")];
  return [keepsBindings ? removeItem(name) : splice(clause, clause.name.end, bindings.end, "")];
}

/** `orphans` are all that are found unused so far, this one included. */
export function removalOf(declaration: ts.Node, orphans: ReadonlySet<ts.Node>, edits: readonly Edit[]): Edit[] {
  if (ts.isVariableDeclaration(declaration)) return removeVariable(declaration, orphans);
  if (ts.isParameter(declaration)) return removeParameter(declaration);
  if (ts.isBindingElement(declaration)) return removeBinding(declaration, orphans);
  if (ts.isPropertyDeclaration(declaration)) {
    const isPlain = isInert(declaration.initializer) && descendants(declaration, ts.isDecorator).length === 0;
    return isPlain ? [cut(declaration, declaration.getStart(), declaration.end)] : [];
  }
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  const gainsName = statement && edits.some(({ kind, at }) => kind === "add" && at === declaration.parent);
  if (gainsName) return [removeItem(declaration)];
  if (statement) return removeImport(declaration, statement, orphans);
  const isWholeStatement =
    ts.isFunctionDeclaration(declaration) ||
    ts.isTypeAliasDeclaration(declaration) ||
    ts.isInterfaceDeclaration(declaration) ||
    ts.isEnumDeclaration(declaration);
  return isWholeStatement ? [removeStatement(declaration)] : [];
}
