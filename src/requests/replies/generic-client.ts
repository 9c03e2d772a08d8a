/** A function that posts whatever it is given to any address also serves callers that are no request to Claude. */
import type { Level } from "../../dialects/dialect.js";
import { ts } from "../../syntax/compiler.js";
import { descendants } from "../../syntax/nodes.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import type { Request } from "../request.js";

const NAMES_ENDPOINT = /\/(messages|invoke|converse)\b/;
const MAX_ALIASES = 3;

/** Whether code at the level can get other answers than replies, so that nothing may be put there for them. */
export function isGenericAt(request: Request, level: Level): boolean {
  const { sink, levels, body } = request;
  if (sink.sdk !== undefined || request.dialect.parsedEvents !== undefined) return false;
  const position = levels.indexOf(level);
  if (position <= (request.levelOf(body.frame) ?? 0)) return false;
  const addresses = levels.slice(position).flatMap(({ call }) => call.arguments?.[0] ?? []);
  return !addresses.some((address) => namesEndpoint(address, MAX_ALIASES)) && addresses.every(isGiven);
}

function namesEndpoint(code: ts.Node, aliases: number): boolean {
  return (
    NAMES_ENDPOINT.test(code.getText()) ||
    (aliases > 0 && valuesNamedIn(code).some((it) => namesEndpoint(it, aliases - 1)))
  );
}

function valuesNamedIn(code: ts.Node): ts.Node[] {
  const declarations = descendants(code, ts.isIdentifier).filter(isReference).map(declarationOf);
  return declarations.flatMap((it) => (it && ts.isVariableDeclaration(it) && it.initializer) || []);
}

/** A caller chooses some of the address. */
function isGiven(address: ts.Node): boolean {
  const isParameter = (name: ts.Identifier): boolean => {
    const declaration = isReference(name) ? declarationOf(name) : undefined;
    const owner =
      declaration && ts.findAncestor(declaration, (it) => ts.isParameter(it) || ts.isVariableDeclaration(it));
    return owner !== undefined && ts.isParameter(owner);
  };
  const pieces = [address, ...valuesNamedIn(address)];
  return [...pieces, ...pieces.flatMap(valuesNamedIn)].some((it) => descendants(it, ts.isIdentifier).some(isParameter));
}
