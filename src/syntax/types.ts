/** What declared types say, read from the syntax alone: there is no type checker in a run. */
import { remember } from "../model/remember.js";
import { ts } from "./compiler.js";
import { memberOfTarget, targetOf, type Target } from "./modules.js";
import { descendants, dottedName, keyOf } from "./nodes.js";
import { lookUp } from "./scope.js";

export type Members = ts.TypeLiteralNode | ts.InterfaceDeclaration;

/** One member of a union or an intersection. `hides` tells the keys that `Pick` and `Omit` take away. */
export type Shape = { hides?: (key: string) => boolean; inUnion?: boolean; requiresAll?: boolean } & (
  | { kind: "any" | "unknown" | "string" | "nullish" | "generic" }
  | { kind: "literal"; node: ts.LiteralTypeNode; text: string }
  | { kind: "members"; node: Members }
  | { kind: "class"; node: ts.ClassLikeDeclaration }
  | { kind: "array" | "record"; of: ts.TypeNode }
  | { kind: "external"; module: string; version: string | undefined; name: string }
  | { kind: "opaque"; node: ts.Node }
);

const PASS_THROUGH = /^(Promise|PromiseLike|Awaited|Partial|Readonly|NonNullable)$/;
const KEYWORDS = new Map<ts.SyntaxKind, "any" | "unknown" | "string" | "nullish">([
  [ts.SyntaxKind.AnyKeyword, "any"],
  [ts.SyntaxKind.UnknownKeyword, "unknown"],
  [ts.SyntaxKind.ObjectKeyword, "unknown"],
  [ts.SyntaxKind.StringKeyword, "string"],
  [ts.SyntaxKind.UndefinedKeyword, "nullish"],
]);

export class Type {
  private resolved: Shape[] | undefined;

  /** `nodes` are the annotations that spell it; `given` are shapes that none does. */
  constructor(
    readonly nodes: readonly ts.TypeNode[],
    private readonly given: readonly Shape[] = [],
  ) {}

  /** Without `null` and `undefined`. */
  get shapes(): Shape[] {
    return (this.resolved ??= [...this.given, ...this.nodes.flatMap((node) => shapesOf(node, 0))]).filter(
      ({ kind }) => kind !== "nullish",
    );
  }

  private every(test: (shape: Shape) => boolean): boolean {
    return this.shapes.length > 0 && this.shapes.every(test);
  }

  get isString(): boolean {
    return this.every(({ kind }) => kind === "string" || kind === "literal");
  }

  get isArray(): boolean {
    return this.every(({ kind }) => kind === "array");
  }

  get mayBeMissing(): boolean {
    const isOptional = ({ parent }: ts.Node): boolean =>
      "questionToken" in parent && parent.questionToken !== undefined;
    return this.shapes.length !== this.resolved?.length || this.nodes.some(isOptional);
  }

  get ownClass(): ts.ClassLikeDeclaration | undefined {
    return this.shapes.find((shape) => shape.kind === "class")?.node;
  }

  /** The project's own object types in it. */
  get declarations(): Members[] {
    return this.shapes.flatMap((shape) => (shape.kind === "members" ? shape.node : []));
  }

  has(kind: Shape["kind"]): boolean {
    return this.shapes.some((shape) => shape.kind === kind);
  }

  /** Whether the type rules the key out. */
  lacks(key: string): boolean {
    const declares = (member: ts.TypeElement): boolean =>
      ts.isIndexSignatureDeclaration(member) ||
      (member.name !== undefined && ts.isComputedPropertyName(member.name)) ||
      keyOf(member) === key;
    return this.every(
      (shape) => shape.hides?.(key) || (shape.kind === "members" && !shape.node.members.some(declares)),
    );
  }

  member(key: string): Type {
    const visible = this.shapes.filter((shape) => !shape.hides?.(key));
    const nodes = visible.flatMap((shape) => {
      if (shape.kind === "record") return shape.of;
      const members: readonly ts.Node[] = shape.kind === "members" || shape.kind === "class" ? shape.node.members : [];
      return members.flatMap((member) => (keyOf(member) === key && (member as ts.PropertySignature).type) || []);
    });
    return new Type(nodes, inherited(visible));
  }

  element(): Type {
    return new Type(
      this.shapes.flatMap((shape) => (shape.kind === "array" ? shape.of : [])),
      inherited(this.shapes),
    );
  }

  at(path: readonly string[]): Type {
    return path.reduce<Type>((type, key) => (type.has("array") ? type.element() : type.member(key)), this);
  }
}

/** Parts of `any` are `any`, and parts of another package's type are that package's. */
function inherited(shapes: readonly Shape[]): Shape[] {
  return shapes.flatMap((shape): Shape[] => {
    if (shape.kind === "external") return [{ ...shape, name: "", hides: undefined, requiresAll: false }];
    return shape.kind === "any" ? [shape] : [];
  });
}

export const UNTYPED = new Type([], [{ kind: "any" }]);
/** A type from another package. */
export const FOREIGN = new Type([], [{ kind: "external", module: "", version: undefined, name: "" }]);

const typeByNode = new WeakMap<ts.TypeNode, Type>();

export function typeAt(node: ts.TypeNode): Type {
  return remember(typeByNode, node, () => new Type([node]));
}

function shapesOf(node: ts.TypeNode, nesting: number): Shape[] {
  const inner = (type: ts.TypeNode): Shape[] => shapesOf(type, nesting + 1);
  const keyword = KEYWORDS.get(node.kind);
  if (keyword) return [{ kind: keyword }];
  if (nesting > 12) return [{ kind: "opaque", node }];
  if (ts.isIntersectionTypeNode(node)) return node.types.flatMap(inner);
  if (ts.isUnionTypeNode(node)) {
    const arms = node.types.map(inner);
    const isChoice = arms.filter(([shape]) => shape?.kind === "members").length > 1;
    return arms.flatMap(([own, ...bases]) => (own ? [{ ...own, inUnion: own.inUnion || isChoice }, ...bases] : []));
  }
  if (ts.isParenthesizedTypeNode(node)) return inner(node.type);
  if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword) return inner(node.type);
  if (ts.isTypeLiteralNode(node)) return [{ kind: "members", node }];
  if (ts.isArrayTypeNode(node)) return [{ kind: "array", of: node.elementType }];
  const element = ts.isTupleTypeNode(node) ? soleElementType(node) : undefined;
  if (element) return [{ kind: "array", of: element }];
  if (ts.isLiteralTypeNode(node)) {
    if (ts.isStringLiteralLike(node.literal)) return [{ kind: "literal", node, text: node.literal.text }];
    if (node.literal.kind === ts.SyntaxKind.NullKeyword) return [{ kind: "nullish" }];
  }
  if (ts.isIndexedAccessTypeNode(node)) {
    const [index] = inner(node.indexType);
    const object = new Type([], inner(node.objectType));
    const part = index?.kind === "literal" ? object.member(index.text) : object.element();
    if (part.shapes.length > 0) return part.shapes;
  }
  if (ts.isTypeQueryNode(node) && ts.isIdentifier(node.exprName)) {
    const declared = (lookUp(node.exprName.text, node) as Partial<ts.VariableDeclaration> | undefined)?.type;
    if (declared) return inner(declared);
  }
  if (ts.isTypeReferenceNode(node)) return shapesOfName(node.typeName.getText(), node, inner);
  if (ts.isExpressionWithTypeArguments(node)) return shapesOfName(dottedName(node.expression), node, inner);
  return [{ kind: "opaque", node }];
}

function elementTypeOf(node: ts.TypeNode): ts.TypeNode {
  const isRest = ts.isRestTypeNode(node) || (ts.isNamedTupleMember(node) && node.dotDotDotToken !== undefined);
  const type = ts.isRestTypeNode(node) || ts.isNamedTupleMember(node) || ts.isOptionalTypeNode(node) ? node.type : node;
  return isRest && ts.isArrayTypeNode(type) ? type.elementType : type;
}

/** The type of a tuple's elements, if they all have the same. */
function soleElementType({ elements }: ts.TupleTypeNode): ts.TypeNode | undefined {
  const types = elements.map(elementTypeOf);
  return new Set(types.map((type) => type.getText())).size === 1 ? types[0] : undefined;
}

function shapesOfName(name: string, node: ts.NodeWithTypeArguments, inner: (type: ts.TypeNode) => Shape[]): Shape[] {
  const [head = "", ...rest] = name.split(".");
  const declaration = lookUp(head, node, "type");
  const [first, second] = node.typeArguments ?? [];
  if (!declaration && first) {
    if (PASS_THROUGH.test(name)) return inner(first);
    if (name === "Required") return inner(first).map((shape) => ({ ...shape, requiresAll: true }));
    if (/^(Readonly)?Array$/.test(name)) return [{ kind: "array", of: first }];
    if (name === "Record" && second) return [{ kind: "record", of: second }];
    if ((name === "Pick" || name === "Omit") && second) {
      const keys = descendants(second, ts.isStringLiteralLike).map(({ text }) => text);
      const hides = (key: string): boolean => keys.includes(key) === (name === "Omit");
      return inner(first).map((shape) => ({ ...shape, hides: (key) => hides(key) || (shape.hides?.(key) ?? false) }));
    }
  }
  const target = rest.reduce<Target | undefined>(
    (module, key) => memberOfTarget(module, key, "type"),
    declaration && targetOf(declaration, "type"),
  );
  if (target?.kind === "external") return [{ ...target, name: target.path.at(-1) ?? head }];
  const found =
    target?.kind === "declaration" ? target.declaration : target?.kind === "expression" ? target.node : node;
  if (ts.isTypeAliasDeclaration(found)) return inner(found.type);
  if (ts.isClassLike(found)) return [{ kind: "class", node: found }];
  if (ts.isTypeParameterDeclaration(found)) return found.constraint ? inner(found.constraint) : [{ kind: "generic" }];
  if (!ts.isInterfaceDeclaration(found)) return [{ kind: "opaque", node }];
  return [
    { kind: "members", node: found },
    ...(found.heritageClauses ?? []).flatMap(({ types }) => types.flatMap(inner)),
  ];
}
