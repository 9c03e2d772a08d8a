// ts-morph ships the TypeScript compiler as one 9 MB closure, which no bundler can tree-shake and which takes a quarter
// of a second to load. This cuts it down to the declarations reachable from the members that src/ names.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(import.meta.url);
export const COMPILER = createRequire(require.resolve("ts-morph")).resolve("@ts-morph/common/dist/typescript.js");
const CACHE = "node_modules/.cache/tool-migrate";

/** The classes that give nodes methods such as `getStart`. Those for symbols and types would bring in the services. */
const NODE_KINDS = ["Node", "Token", "Identifier", "PrivateIdentifier", "SourceFile"];
const SETUP = `setObjectAllocator({${NODE_KINDS.map((kind) => `get${kind}Constructor: () => ${kind}Object`).join()}});`;

/** Fields that only the binder, the checker and the emitter fill in. Left unset they read the same, and nodes shrink. */
const UNUSED_FIELDS =
  "id original emitNode modifierFlagsCache symbol localSymbol locals nextContainer flowNode endFlowNode returnFlowNode jsDoc";
const UNUSED_INITIALISER = new RegExp(
  String.raw`^ {4}(?:this|node)\.(?:${UNUSED_FIELDS.replaceAll(" ", "|")}) = (?:void 0|0(?: /\* None \*/)?);\n`,
  "gm",
);

function expectLayout(holds, what) {
  if (!holds) throw new Error(`${COMPILER} has a new layout: expected ${what}. Update scripts/shake-compiler.mjs.`);
}

/** The top-level variable that a statement declares or fills in. None for a mere effect, such as a registration. */
function ownersOf(ts, statement) {
  if (ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement)) return [statement.name.text];
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.flatMap(({ name }) =>
      ts.isIdentifier(name) ? [name.text] : name.elements.map((element) => element.name.text),
    );
  }
  // An export table, an assignment to a property, or the body of a namespace.
  const text = statement.getText();
  const owner =
    /^__export\(([\w$]+),|^([\w$]+)\.[\w$.]+ = /.exec(text) ?? /\}\)\(([\w$]+) \|\| \(\1 = \{\}\)\);$/.exec(text);
  return owner ? [owner[1] ?? owner[2]] : [];
}

function visitReferences(ts, node, visit) {
  const { parent } = node;
  if (ts.isIdentifier(node)) {
    const isName = parent.name === node && !ts.isShorthandPropertyAssignment(parent);
    if (!isName && parent.propertyName !== node) visit(node);
  }
  ts.forEachChild(node, (child) => visitReferences(ts, child, visit));
}

function shake(source, members) {
  const ts = require(COMPILER);
  const file = ts.createSourceFile(COMPILER, source, ts.ScriptTarget.Latest, true);
  const statements = file.statements[1]?.expression?.expression?.expression?.body?.statements;
  expectLayout(statements?.length > 1000, "one closure around all declarations");
  const byOwner = new Map();
  for (const statement of statements) {
    for (const owner of ownersOf(ts, statement)) byOwner.set(owner, [...(byOwner.get(owner) ?? []), statement]);
  }

  const table = byOwner.get("typescript_exports")?.[1]?.expression.arguments[1].properties;
  expectLayout(table, "an export table");
  // Names that are not in the table are types.
  const exported = table.filter(({ name }) => members.includes(name.text));
  const allocators = ["setObjectAllocator", ...NODE_KINDS.map((kind) => `${kind}Object`)];
  for (const name of allocators) expectLayout(byOwner.has(name), name);
  const [diagnostics] = byOwner.get("Diagnostics") ?? [];
  expectLayout(diagnostics, "a Diagnostics table");

  const kept = new Set(allocators.flatMap((name) => byOwner.get(name)));
  const messages = new Set();
  const keep = ({ text, parent }) => {
    if (text === "Diagnostics") {
      expectLayout(ts.isPropertyAccessExpression(parent), "Diagnostics to be read only by name");
      messages.add(parent.name.text);
    }
    for (const statement of byOwner.get(text) ?? []) kept.add(statement);
  };
  for (const { initializer } of exported) keep(initializer.body);
  for (const statement of kept) visitReferences(ts, statement, keep);
  expectLayout(!kept.has(byOwner.get("createTypeChecker")[0]), "the members in use not to reach the type checker");

  const used = diagnostics.declarationList.declarations[0].initializer.properties.filter(({ name }) =>
    messages.has(name.text),
  );
  const print = (statement) =>
    statement === diagnostics
      ? `var Diagnostics = {${used.map((entry) => entry.getText()).join(",\n")}};`
      : statement.getText().replace(UNUSED_INITIALISER, "");
  return [
    ...statements.filter((statement) => kept.has(statement)).map(print),
    SETUP,
    `export const ts = {${exported.map(({ name, initializer }) => `${name.text}: ${initializer.body.text}`).join(", ")}};`,
  ].join("\n");
}

function membersInUse() {
  const sources = fs.readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
  const names = sources.flatMap(
    (name) => fs.readFileSync(path.join("src", name), "utf8").match(/(?<=\bts\s*\.)\w+/g) ?? [],
  );
  return [...new Set(names)].sort((a, b) => a.localeCompare(b));
}

/** An esbuild plugin that answers `import { ts } from "ts-morph"`. */
export const shakenCompiler = {
  name: "shaken-compiler",
  setup(build) {
    build.onResolve({ filter: /^ts-morph$/ }, () => ({ path: COMPILER }));
    build.onLoad({ filter: /[\\/]typescript\.js$/ }, () => {
      const source = fs.readFileSync(COMPILER, "utf8");
      const members = membersInUse();
      const inputs = [source, members.join(), fs.readFileSync(new URL(import.meta.url), "utf8")];
      const cached = path.join(CACHE, `${createHash("sha1").update(inputs.join("\0")).digest("hex")}.js`);
      if (!fs.existsSync(cached)) {
        fs.mkdirSync(CACHE, { recursive: true });
        fs.writeFileSync(`${cached}.${process.pid}`, shake(source, members));
        fs.renameSync(`${cached}.${process.pid}`, cached);
      }
      return { contents: fs.readFileSync(cached, "utf8") };
    });
  },
};
