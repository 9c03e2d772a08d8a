/** What a formatter's config file says. One that is code is read and never run, so only its literals count. */
import { tomlLibrary, yamlLibrary } from "../../files/libraries.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, keyOf, unwrap, valueOfProperty } from "../../syntax/nodes.js";

export type Data = Record<string, unknown>;

/** Set in an object of which a part cannot be seen, such as a shared config that it spreads. */
export const PARTIAL = "...";

export function asData(value: unknown): Data {
  return typeof value === "object" && value !== null ? (value as Data) : {};
}

function literalValue(expression: ts.Expression): unknown {
  const node = unwrap(expression);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (node.kind === ts.SyntaxKind.TrueKeyword) return true;
  if (node.kind === ts.SyntaxKind.FalseKeyword) return false;
  if (ts.isArrayLiteralExpression(node)) return node.elements.map(literalValue);
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  return Object.fromEntries(
    node.properties.map((property) => {
      const value = valueOfProperty(property);
      return value ? [keyOf(property), literalValue(value)] : [PARTIAL, true];
    }),
  );
}

/** The first object in the code. This also reads JSON with comments, and JSON5. */
function firstObjectIn(code: string): unknown {
  const file = ts.createSourceFile("config.ts", code, ts.ScriptTarget.Latest);
  const [object] = descendants(file, ts.isObjectLiteralExpression, (node) => !ts.isObjectLiteralExpression(node));
  return object && literalValue(object);
}

function parse(name: string, text: string): unknown {
  if (/\.[cm]?[jt]s$/.test(name)) return firstObjectIn(text);
  if (name.endsWith(".toml")) return tomlLibrary().getStaticTOMLValue(tomlLibrary().parseTOML(text));
  const isJson = /\.json[c5]?$/.test(name) || text.trimStart().startsWith("{");
  return isJson ? firstObjectIn(`(${text}\n)`) : yamlLibrary().parse(text, { logLevel: "error" });
}

/** A string is the name of a shared config. */
export function configFrom(value: unknown): Data {
  return typeof value === "object" ? asData(value) : { [PARTIAL]: true };
}

export function readConfig(name: string, text: string): Data {
  try {
    return configFrom(parse(name, text));
  } catch {
    return { [PARTIAL]: true };
  }
}
