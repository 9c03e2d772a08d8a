/** Rewrites of a program that leave what it sends and returns as it was. */
import path from "node:path";
import { ts } from "../../src/syntax/compiler.js";
import { descendants, keyOf, propertyOf, valueOfProperty } from "../../src/syntax/nodes.js";
import { isReference } from "../../src/syntax/scope.js";
import type { Texts } from "../engine/project.js";
import type { Random } from "./random.js";
import {
  before,
  bodiesIn,
  parse,
  replacing,
  settingsIn,
  spliced,
  type Body,
  type Setting,
  type Splice,
} from "./sites.js";
import { CALLS, GATES, LISTS, MODULES, VALUES, WRITES, type ModuleSpelling, type Spelling } from "./spellings.js";

export interface Program {
  /** The files that may be rewritten. */
  files: Texts;
  entry: string;
  /** What was done to it. */
  steps: string[];
}

type Rewrite = (program: Program, random: Random) => Program | undefined;

function sourcesOf({ files }: Program): ts.SourceFile[] {
  return parse(files, Object.keys(files));
}

function bodiesOf(program: Program): Body[] {
  return sourcesOf(program).flatMap(bodiesIn);
}

function edited(program: Program, file: ts.SourceFile, splices: Splice[], step: string): Program {
  return {
    ...program,
    files: { ...program.files, [file.fileName]: spliced(file.text, splices) },
    steps: [...program.steps, step],
  };
}

interface Respelling {
  spellings: Record<string, Spelling>;
  site: Body;
  code: Record<string, string>;
  /** Puts the spelling's expression in place, and may add statements before the spelling's own. */
  place: (use: string) => { splice: Splice; first?: string };
}

function respelled(program: Program, random: Random, { spellings, site, code, place }: Respelling): Program {
  const [step, spelling] = random.pick(Object.entries(spellings)) as [string, Spelling];
  const names: Record<string, string> = {
    ...code,
    $a: random.name(),
    $b: random.name(),
    $c: random.name(),
    $d: random.name(),
  };
  const fill = (text = ""): string => text.replace(/\$[a-d]|BODY|KEY|VALUE|SEND/g, (name) => names[name] ?? name);
  const file = site.object.getSourceFile();
  const { splice, first } = place(fill(spelling.use));
  const setup = [first, fill(spelling.setup)].filter(Boolean).join("\n");
  const splices = [splice, before(site.statement, setup)];
  const isApart = spelling.helper !== undefined && ts.isExternalModule(file) && random.below(2) === 0;
  if (!isApart) return withHeader(edited(program, file, splices, step), file, fill(spelling.helper));
  const other = `${names.$a}${path.extname(file.fileName)}`;
  const result = withHeader(
    edited(program, file, splices, `${step}, in another file`),
    file,
    `import { ${names.$a} } from "./${names.$a}.js";`,
  );
  result.files[path.posix.join(path.posix.dirname(file.fileName), other)] = `export ${fill(spelling.helper)}\n`;
  return result;
}

function withHeader(program: Program, { fileName }: ts.SourceFile, header: string): Program {
  const text = program.files[fileName] ?? "";
  return header ? { ...program, files: { ...program.files, [fileName]: `${header}\n${text}` } } : program;
}

/** A setting whose value means the same inside a new function. */
function pickSetting(program: Program, random: Random, keys = /./): Setting | undefined {
  const settings = bodiesOf(program).flatMap(settingsIn);
  return random.pick(settings.filter(({ key, value }) => keys.test(key) && !/\b(await|this)\b/.test(value.getText())));
}

const writeLater: Rewrite = (program, random) => {
  const site = pickSetting(program, random);
  if (!site) return undefined;
  const { object, property, key, value } = site;
  const BODY = random.name();
  const rest = object.properties.filter((it) => it !== property).map((it) => it.getText());
  const place = () => ({ splice: replacing(object, BODY), first: `const ${BODY} = { ${rest.join(", ")} };` });
  // A spread may bring the key too, and the write must win over it as the property did.
  const mayHaveKey = object.properties.some(ts.isSpreadAssignment);
  return respelled(program, random, {
    spellings: Object.fromEntries(Object.entries(WRITES).filter(([, { yields }]) => !(yields && mayHaveKey))),
    site,
    code: { BODY, KEY: key, VALUE: value.getText() },
    place,
  });
};

function respellingValues(spellings: Record<string, Spelling>, keys?: RegExp): Rewrite {
  return (program, random) => {
    const site = pickSetting(program, random, keys);
    if (!site) return undefined;
    const place = (use: string) => ({ splice: replacing(site.property, `${site.key}: ${use}`) });
    const isPrimary = ts.isLeftHandSideExpression(site.value);
    const VALUE = isPrimary ? site.value.getText() : `(${site.value.getText()})`;
    return respelled(program, random, { spellings, site, code: { VALUE }, place });
  };
}

const gateByModel: Rewrite = (program, random) => {
  const site = pickSetting(program, random, /^(tool_choice|thinking|temperature|top_[pk])$/);
  const model = site && valueOfProperty(propertyOf(site.object, "model"));
  if (!site || !model || !ts.isLeftHandSideExpression(model)) return undefined;
  const place = (test: string) => ({
    splice: replacing(site.property, `...(${test} ? { ${site.property.getText()} } : {})`),
  });
  return respelled(program, random, { spellings: GATES, site, code: { VALUE: model.getText() }, place });
};

const nestCall: Rewrite = (program, random) => {
  const site = random.pick(
    bodiesOf(program).filter(
      ({ call }) => call.arguments.length === 1 && !/\b(await|super)\b/.test(call.expression.getText()),
    ),
  );
  if (!site) return undefined;
  const code = { SEND: site.call.expression.getText(), BODY: site.object.getText() };
  return respelled(program, random, {
    spellings: CALLS,
    site,
    code,
    place: (use) => ({ splice: replacing(site.call, use) }),
  });
};

const splitFile: Rewrite = (program, random) => {
  const site = pickSetting(program, random);
  const file = site?.object.getSourceFile();
  if (!site || !file || !ts.isExternalModule(file) || descendants(site.value, ts.isIdentifier).some(isReference))
    return undefined;
  const name = random.name();
  const [step, { exported, imported, use }] = random.pick(Object.entries(MODULES)) as [string, ModuleSpelling];
  const fill = (text: string): string =>
    text.replace(/\$a|VALUE/g, (it) => (it === "$a" ? name : site.value.getText()));
  const result = edited(program, file, [replacing(site.value, fill(use))], `value in another file, ${step}`);
  result.files[path.posix.join(path.posix.dirname(file.fileName), name + path.extname(file.fileName))] =
    `${fill(exported)}\n`;
  return withHeader(result, file, fill(imported));
};

/** The code moves to a new file, and the old one passes its exports on. */
const behindBarrel: Rewrite = (program, random) => {
  const file = random.pick(bodiesOf(program))?.object.getSourceFile();
  if (!file || !ts.isExternalModule(file) || /export default/.test(file.text)) return undefined;
  const name = random.name();
  const moved = path.posix.join(path.posix.dirname(file.fileName), name + path.extname(file.fileName));
  return {
    ...program,
    files: { ...program.files, [file.fileName]: `export * from "./${name}.js";\n`, [moved]: file.text },
    steps: [...program.steps, "behind a barrel"],
  };
};

const renameVariable: Rewrite = (program, random) => {
  const isVariable = (node: ts.Node): node is ts.NamedDeclaration =>
    ts.isVariableDeclaration(node) || (ts.isParameter(node) && !node.modifiers);
  const variable = random.pick(sourcesOf(program).flatMap((file) => descendants(file, isVariable)));
  const name = variable && keyOf(variable);
  if (!variable || !name) return undefined;
  const file = variable.getSourceFile();
  const namesakes = descendants(file, ts.isIdentifier).filter(({ text }) => text === name);
  const isOwn = ({ parent }: ts.Identifier, index: number): boolean =>
    isVariable(parent) && parent.name === namesakes[index];
  const isDeclaredOtherwise = namesakes.some(
    (it, index) =>
      !isOwn(it, index) &&
      !isReference(it) &&
      !ts.isPropertyAccessExpression(it.parent) &&
      !ts.isPropertyAssignment(it.parent),
  );
  if (isDeclaredOtherwise || new RegExp(String.raw`export (const |let |\{[^}]*)\b${name}\b`).test(file.text))
    return undefined;
  const fresh = random.name();
  const splices = namesakes
    .filter((it, index) => isOwn(it, index) || isReference(it))
    .map((it) => replacing(it, ts.isShorthandPropertyAssignment(it.parent) ? `${name}: ${fresh}` : fresh));
  return edited(program, file, splices, `${name} renamed`);
};

const renameFolder: Rewrite = ({ files, entry, steps }, random) => {
  const folder = random.pick(["tests", "test", "fixtures", "mocks", "__internal__", "e2e", "examples"]);
  const moved = (file: string): string => file.replace(/^[^/]+/, folder ?? "");
  if (Object.keys(files).some((file) => file.endsWith(".json"))) return undefined;
  const renamed = Object.fromEntries(Object.entries(files).map(([file, text]) => [moved(file), text]));
  return { files: renamed, entry: moved(entry), steps: [...steps, `folder named ${folder}`] };
};

const REWRITES = [
  writeLater,
  writeLater,
  respellingValues(VALUES),
  respellingValues(LISTS, /^messages$/),
  gateByModel,
  nestCall,
  splitFile,
  behindBarrel,
  renameVariable,
  renameFolder,
];

export function rewritten(program: Program, random: Random): Program {
  const wanted = program.steps.length + 1 + random.below(4);
  let result = program;
  for (let tries = 0; tries < 20 && result.steps.length < wanted; tries++) {
    result = random.pick(REWRITES)?.(result, random) ?? result;
  }
  return result;
}

/** Changes the meaning: it adds what today's model may accept and the next rejects, for the rewrites to hide. */
export function withHazard(program: Program, random: Random): Program {
  const site = pickSetting(program, random, /^messages$/);
  if (!site || propertyOf(site.object, "temperature")) return program;
  const prefill = `messages: [...${site.value.getText()}, { role: "assistant", content: "Well," }]`;
  const hazards = {
    prefill,
    temperature: `temperature: 0.2, ${site.property.getText()}`,
    "an overridden temperature": `...{ temperature: 0.7 }, temperature: 0.2, ${site.property.getText()}`,
  };
  const [step, text] = random.pick(Object.entries(hazards)) as [string, string];
  return edited(program, site.object.getSourceFile(), [replacing(site.property, text)], `added ${step}`);
}
