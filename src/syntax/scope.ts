import { remember } from "../model/remember.js";
import { ts } from "./compiler.js";
import { descendants, isFunction, isThis, keyOf } from "./nodes.js";
import { sourceOf, type Source } from "./source.js";

/** A node that introduces a name. */
export type Declaration = ts.NamedDeclaration & { name: ts.Identifier };

const SCOPES = new Set(
  `SourceFile Block ModuleBlock CaseBlock CatchClause ForStatement ForOfStatement ForInStatement FunctionDeclaration
  FunctionExpression ArrowFunction MethodDeclaration Constructor GetAccessor SetAccessor FunctionType MethodSignature
  CallSignature ConstructSignature ConstructorType ClassDeclaration ClassExpression InterfaceDeclaration
  TypeAliasDeclaration EnumDeclaration MappedType`
    .split(/\s+/)
    .map((name) => ts.SyntaxKind[name as keyof typeof ts.SyntaxKind]),
);
const declarations = new WeakMap<ts.Identifier, Declaration | undefined>();
const namesByScope = new WeakMap<ts.Node, Map<string, Declaration[]>>();
const referencesByName = new WeakMap<ts.Identifier[], Map<Declaration | undefined, ts.Identifier[]>>();

function isTypeOnly(declaration: ts.Node): boolean {
  return (
    ts.isInterfaceDeclaration(declaration) ||
    ts.isTypeAliasDeclaration(declaration) ||
    ts.isTypeParameterDeclaration(declaration)
  );
}

function isValueOnly(declaration: ts.Node): boolean {
  return (
    ts.isVariableDeclaration(declaration) ||
    ts.isParameter(declaration) ||
    ts.isBindingElement(declaration) ||
    isFunction(declaration)
  );
}

/** The declarations that belong directly to `scope`, if it is one. */
function declaredIn(scope: ts.Node): readonly ts.Node[] | undefined {
  if (ts.isFunctionLike(scope)) {
    return [...scope.parameters, ...(scope.typeParameters ?? []), ...(ts.isFunctionExpression(scope) ? [scope] : [])];
  }
  if (ts.isCaseBlock(scope)) return scope.clauses.flatMap((clause) => clause.statements);
  if (ts.isCatchClause(scope)) return scope.variableDeclaration && [scope.variableDeclaration];
  if (ts.isForStatement(scope) || ts.isForOfStatement(scope) || ts.isForInStatement(scope)) {
    return scope.initializer && [scope.initializer];
  }
  if (ts.isClassExpression(scope)) return [scope, ...(scope.typeParameters ?? [])];
  if (ts.isClassLike(scope) || ts.isInterfaceDeclaration(scope) || ts.isTypeAliasDeclaration(scope)) {
    return scope.typeParameters;
  }
  if (ts.isEnumDeclaration(scope)) return scope.members;
  if (ts.isMappedTypeNode(scope)) return [scope.typeParameter];
  return ts.isSourceFile(scope) || ts.isBlock(scope) || ts.isModuleBlock(scope) ? scope.statements : undefined;
}

function namesOf(scope: ts.Node): Map<string, Declaration[]> | undefined {
  if (!SCOPES.has(scope.kind)) return undefined;
  const known = namesByScope.get(scope);
  if (known) return known;
  const members = declaredIn(scope);
  if (!members) return undefined;
  const names = new Map<string, Declaration[]>();
  const add = (node: ts.Node | undefined): void => {
    if (!node || (ts.isFunctionDeclaration(node) && !node.body)) return;
    if (ts.isVariableStatement(node)) return add(node.declarationList);
    if (ts.isVariableDeclarationList(node)) return node.declarations.forEach(add);
    if (ts.isImportDeclaration(node)) return [node.importClause, node.importClause?.namedBindings].forEach(add);
    if (ts.isNamedImports(node)) return node.elements.forEach(add);
    const { name } = node as ts.NamedDeclaration;
    if (name && ts.isIdentifier(name)) remember(names, name.text, () => []).push(node as Declaration);
    else if (name && (ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name))) name.elements.forEach(add);
  };
  const isVar = (node: ts.Node): boolean => isVarList(ts.isVariableStatement(node) ? node.declarationList : node);
  members.filter((member) => !isVar(member)).forEach(add);
  if (holdsVars(scope)) varsOf(scope).forEach(add);
  namesByScope.set(scope, names);
  return names;
}

/** Whether a `var` anywhere inside belongs to it. */
function holdsVars(scope: ts.Node): boolean {
  if (ts.isSourceFile(scope) || ts.isModuleBlock(scope)) return true;
  return ts.isBlock(scope) && (ts.isFunctionLike(scope.parent) || ts.isClassStaticBlockDeclaration(scope.parent));
}

function isVarList(node: ts.Node): node is ts.VariableDeclarationList {
  return ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped);
}

const filesWithVar = new WeakMap<Source, boolean>();

function varsOf(scope: ts.Node): ts.VariableDeclarationList[] {
  const source = sourceOf(scope);
  if (!remember(filesWithVar, source, () => /\bvar\s/.test(source.text))) return [];
  const enters = (node: ts.Node): boolean => !holdsVars(node) && !ts.isExpression(node);
  return descendants(scope, isVarList, enters);
}

/** The type that `infer name` introduces for the true branch of a conditional type. */
function inferredIn(branch: ts.Node, name: string): Declaration | undefined {
  const { parent } = branch;
  if (!parent || !ts.isConditionalTypeNode(parent) || parent.trueType !== branch) return undefined;
  return descendants(parent.extendsType, ts.isInferTypeNode).find((it) => it.typeParameter.name.text === name)
    ?.typeParameter;
}

/** The scripts of a page are parsed as one file, and several may declare the same name. */
function nearestOf(namesakes: readonly Declaration[], location: ts.Node): Declaration | undefined {
  const scripts = namesakes.length > 1 ? sourceOf(location).markup?.scripts : undefined;
  const script = scripts?.find(({ start, end }) => start < location.end && location.end <= end);
  return (script && namesakes.find(({ end }) => script.start < end && end <= script.end)) ?? namesakes[0];
}

/** What `name` means at `location`. */
export function lookUp(name: string, location: ts.Node, meaning: "value" | "type" = "value"): Declaration | undefined {
  const excluded = meaning === "value" ? isTypeOnly : isValueOnly;
  for (let scope: ts.Node | undefined = location; scope; scope = scope.parent) {
    const namesakes = namesOf(scope)
      ?.get(name)
      ?.filter((declaration) => !excluded(declaration));
    if (namesakes?.length) return nearestOf(namesakes, location);
    const inferred = meaning === "type" && inferredIn(scope, name);
    if (inferred) return inferred;
  }
  return undefined;
}

export function declarationOf(identifier: ts.Identifier): Declaration | undefined {
  return remember(declarations, identifier, () => resolve(identifier));
}

function resolve(identifier: ts.Identifier): Declaration | undefined {
  const { parent, text } = identifier;
  if (ts.isExportSpecifier(parent)) return lookUp(text, identifier) ?? lookUp(text, identifier, "type");
  const clause = parent.parent;
  const implemented =
    clause !== undefined &&
    ts.isHeritageClause(clause) &&
    (clause.token === ts.SyntaxKind.ImplementsKeyword || !ts.isClassLike(clause.parent));
  const namesType = ts.isTypeReferenceNode(parent) || implemented;
  return namesType ? lookUp(text, identifier, "type") : (lookUp(text, identifier) ?? lookUp(text, identifier, "type"));
}

/** Whether the identifier uses a name, as opposed to declaring one or naming a member. */
export function isReference(identifier: ts.Identifier): boolean {
  const { parent } = identifier;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isExportSpecifier(parent)) {
    return !parent.parent.parent.moduleSpecifier && (parent.propertyName ?? parent.name) === identifier;
  }
  if (ts.isExportAssignment(parent)) return true;
  if ((parent as Partial<ts.JsxOpeningElement>).tagName === identifier) return !/^[a-z]/.test(identifier.text);
  const { name, propertyName, label } = parent as ts.Node & Partial<Record<"name" | "propertyName" | "label", ts.Node>>;
  return (
    ![name, propertyName, label].includes(identifier) && !(ts.isQualifiedName(parent) && parent.right === identifier)
  );
}

/** The uses of a declaration within its own file. */
export function referencesTo(declaration: Declaration): ts.Identifier[] {
  const namesakes = sourceOf(declaration).identifiers.get(declaration.name.text) ?? [];
  const groups = remember(referencesByName, namesakes, () => {
    const byDeclaration = new Map<Declaration | undefined, ts.Identifier[]>();
    for (const use of namesakes.filter(isReference)) remember(byDeclaration, declarationOf(use), () => []).push(use);
    return byDeclaration;
  });
  return groups.get(declaration) ?? [];
}

export function isNamed(node: ts.Node): node is Declaration {
  const { name } = node as ts.NamedDeclaration;
  return name !== undefined && ts.isIdentifier(name);
}

const thisUsesByOwner = new WeakMap<ts.Node, Map<string | undefined, ts.PropertyAccessExpression[]>>();

/** The class or object literal whose instance `this` is at `location`. */
export function ownerOfThis(location: ts.Node): ts.ClassLikeDeclaration | ts.ObjectLiteralExpression | undefined {
  const bindsThis = (node: ts.Node): boolean =>
    (isFunction(node) && !ts.isArrowFunction(node)) ||
    ts.isPropertyDeclaration(node) ||
    ts.isClassStaticBlockDeclaration(node);
  const owner = ts.findAncestor(location.parent, bindsThis)?.parent;
  return owner && (ts.isClassLike(owner) || ts.isObjectLiteralExpression(owner)) ? owner : undefined;
}

/** Each `this.key` within a class or an object literal. */
export function thisUses(owner: ts.Node, key: string): ts.PropertyAccessExpression[] {
  const uses = remember(thisUsesByOwner, owner, () => {
    const byKey = new Map<string | undefined, ts.PropertyAccessExpression[]>();
    const visit = (node: ts.Node): void => {
      const onThis = ts.isPropertyAccessExpression(node) && isThis(node.expression);
      if (onThis && ownerOfThis(node) === owner) remember(byKey, node.name.text, () => []).push(node);
      ts.forEachChild(node, visit);
    };
    visit(owner);
    return byKey;
  });
  return uses.get(key) ?? [];
}

/** The field, method or parameter property of a class. */
export function classMember(owner: ts.ClassLikeDeclaration, key: string): ts.NamedDeclaration | undefined {
  const parameters = constructorOf(owner)?.parameters.filter((parameter) => parameter.modifiers?.length) ?? [];
  const declared = [...owner.members, ...parameters].filter((member) => keyOf(member) === key);
  return declared.find(isFunction) ?? declared[0];
}

export function constructorOf(owner: ts.ClassLikeDeclaration): ts.ConstructorDeclaration | undefined {
  return owner.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
}
