/** Reports a model that is set while the program runs, which no edit can move. */
import { respell } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { partsOf } from "../../claude/spelling.js";
import type { Intent } from "../../dialects/intent.js";
import { evaluate } from "../../flow/evaluate.js";
import { stringIn, wholeOf, type Value } from "../../flow/values.js";
import { behindTidying, variablesBehind } from "../../requests/ids/configured.js";
import { hasPicker } from "../../requests/ids/offers.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, descendants, operatorOf, stringOf, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { isReadFromTrackedFile, VARIABLE } from "../ledger/defaults.js";
import { mentioningFiles } from "../ledger/mentions.js";

const ENVIRONMENT = /\benv\b.*?([A-Z][A-Z\d_]+)\W*$/;
const PARSES_ENVIRONMENT = /[pP]arse\(\s*(?:\w+\.)*env\b/;
const OTHER_PROVIDER = /^(?:OPENAI|GEMINI|GROQ|OLLAMA|MISTRAL|DEEPSEEK)_/;
const FROM_CLIENT =
  /\b(req|request|c\.req|event|ctx\.request)\.(json\(|body|query|headers|formData\()|\b(searchParams|formData)\b/;
/** In a browser, or an input of a GitHub action. */
const USERS_CHOICE =
  /\b(localStorage|sessionStorage|(chrome|browser)\.storage|document\.\w+\(|querySelector|target\.value|getInput\()/;

function profileInUse({ options, project }: Board): string {
  const ids = mentioningFiles(project).flatMap(({ mentions }) => mentions.map(({ id }) => id));
  const [only, ...others] = new Set(ids.flatMap((id) => partsOf(id)?.profile ?? []));
  return options.bedrockProfile ?? (others.length === 0 ? only : undefined) ?? "<profile>";
}

/** The goal as the request's platform spells it. */
function idToDeploy({ platform, sink, id, dialect }: Request, { goal, newId }: Intent, board: Board): string {
  if (newId !== undefined) return newId;
  if (id !== undefined) return respell(id, goal, { router: sink.router });
  // A framework's own class for Claude takes the bare id, whatever its other ways in would spell.
  const isRouted = sink.router !== undefined && !(dialect.framework && sink.sdk);
  if (platform !== "bedrock")
    return isRouted ? respell(`anthropic/${goal.id}`, goal, { router: sink.router }) : goal.id;
  return sink.takesBareIds ? `anthropic.${goal.id}` : `${profileInUse(board)}.anthropic.${goal.id}`;
}

function sourcesOf(value: Value): Value[] {
  return behindTidying(value).flatMap((source) => {
    const variables = variablesBehind(source);
    return variables.length > 0 ? variables : source;
  });
}

/** What is only cut from a setting, as "provider:model" is, comes from that setting. */
function isPutTogether(value: Value): boolean {
  const isCut = /^(slice|substring|replace)$/.test(asMethodCall(value.node)?.name ?? "");
  return value.kind === "text" && !isCut;
}

function nameOf({ node }: Value): string | undefined {
  const text = ts.isParameter(node) || ts.isBindingElement(node) ? node.name.getText() : node.getText();
  return /^[\w$.?()"'[\]]{1,80}$/.test(text) ? text : undefined;
}

/** The argument that names the variable in `optional("MODEL")`, for the helper's `process.env[name]`. */
function nameGivenTo({ node, frame }: Value): ts.StringLiteralLike | undefined {
  if (!ts.isElementAccessExpression(node) || !/\benv$/.test(node.expression.getText())) return undefined;
  const [name, ...others] = evaluate(node.argumentExpression, frame);
  return name && others.length === 0 && ts.isStringLiteralLike(name.node) ? name.node : undefined;
}

/** Nest's `config.get("MODEL")` reads the environment. */
function nameAskedOfNest({ node }: Value): string | undefined {
  const method = asMethodCall(node);
  const name = method && /^get(OrThrow)?$/.test(method.name) ? stringOf(method.call.arguments[0]) : undefined;
  return VARIABLE.test(name ?? "") && sourceOf(node).text.includes("@nestjs/config") ? name : undefined;
}

/** `*_MODEL` for ``process.env[`${agent}_MODEL`]``. */
function patternOfVariables({ node }: Value): string | undefined {
  if (!ts.isElementAccessExpression(node) || !/\benv$/.test(node.expression.getText())) return undefined;
  const key = node.argumentExpression;
  if (!ts.isTemplateExpression(key)) return undefined;
  return [key.head, ...key.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("*");
}

function variableOf(value: Value): string | undefined {
  const given = nameGivenTo(value)?.text ?? nameAskedOfNest(value);
  if (given) return given;
  const key = value.kind === "external" ? (value.path.at(-1) ?? "") : "";
  // As in `schema.parse(process.env).MODEL`.
  if (VARIABLE.test(key) && PARSES_ENVIRONMENT.test(sourceOf(value.node).text)) return key;
  const pattern = patternOfVariables(value);
  if (pattern) return pattern;
  const name = nameOf(value) ?? "";
  const isTakenFromEnvironment =
    ts.isBindingElement(value.node) && /\benv\b/.test(value.node.parent.parent.initializer?.getText() ?? "");
  return isTakenFromEnvironment ? name : ENVIRONMENT.exec(name)?.[1];
}

/** The argument in `MODEL: z.string().default(id)`, in a schema of the environment. */
function declaredDefaultOf(source: Value): ts.Node | undefined {
  const { project } = sourceOf(source.node);
  const variable = variableOf(source) ?? "";
  const schemas = project.programAt(
    project.search.filesWith(variable).filter((path) => project.workspace.raw(path).includes(".default(")),
  );
  const fields = schemas.flatMap(({ identifiers }) => identifiers.get(variable) ?? []).map(({ parent }) => parent);
  const calls = fields.filter(ts.isPropertyAssignment).flatMap((field) => descendants(field, ts.isCallExpression));
  return calls.find((call) => asMethodCall(call)?.name === "default")?.arguments[0];
}

/** The id that is used where the variable is not set. */
function defaultOf(source: Value): string | undefined {
  let choice = wrapped(source.node).parent;
  for (
    ;
    ts.isBinaryExpression(choice) && /^(\?\?|\|\|)$/.test(operatorOf(choice) ?? "");
    choice = wrapped(choice).parent
  ) {
    const id = stringIn(evaluate(choice.right, source.frame));
    if (id) return id;
  }
  return stringOf(declaredDefaultOf(source));
}

/** A request with a fallback further down is not what says which model the variable should name. */
function standsForAnother(source: Value, { model, sink }: Request, { goal }: Intent): boolean {
  if (!sink.shared && OTHER_PROVIDER.test(variableOf(source) ?? "")) return true;
  const id = defaultOf(source);
  if (!id) return false;
  const family = modelMeantBy(id)?.family;
  return family ? model !== undefined && family !== goal.family && family !== model.family : !/claude/i.test(id);
}

export function isFromClient(value: Value): boolean {
  return FROM_CLIENT.test(wholeOf(value).node.getText().slice(0, 200));
}

/** A caller's argument or a page's choice is not stored anywhere that the owner could change. */
function isPassedIn(value: Value): boolean {
  const whole = wholeOf(value);
  return ts.isParameter(whole.node) || isFromClient(value) || USERS_CHOICE.test(whole.node.getText().slice(0, 200));
}

/** A request that would fail if the variable named the new model now. */
function heldReaderOf(variable: string, board: Board): Job | undefined {
  const reads = ({ runtimeIds }: Request): boolean =>
    runtimeIds.flatMap(sourcesOf).some((source) => variableOf(source) === variable);
  return board.once(board, `held reader of ${variable}`, () =>
    board.jobs.find(({ status, request }) => status === "held" && reads(request)),
  );
}

export function reportSources(job: Job, intent: Intent, board: Board, values: readonly Value[]): void {
  const { request } = job;
  const sources = values.flatMap(sourcesOf);
  if (isReadFromTrackedFile(board.project, request)) return;
  const id = idToDeploy(request, intent, board);
  const suits = `${intent.newId ? "The default moved, and the" : "The"} request suits the old and the new model alike.`;
  const variables = sources.filter(variableOf);
  for (const source of variables.filter((it) => !standsForAnother(it, request, intent))) {
    const variable = variableOf(source) ?? "";
    const held = heldReaderOf(variable, board);
    const when = held ? `, once the request in ${board.fileOf(held.request.outermostCall)} is migrated too` : "";
    const message = `The model comes from \`${variable}\` at run time. ${suits} Where it is set, set it to ${id}${when}.`;
    const marker = `set ${variable} to ${id} where it is deployed${when}.`;
    const at = declaredDefaultOf(source) ?? nameGivenTo(source) ?? source.node;
    job.notes.push({ rule: "model", status: "review", at, message, marker, marksOnce: true });
  }
  const [foreign] = request.model ? [] : variables.filter((it) => standsForAnother(it, request, intent));
  if (foreign) job.hint("model", foreign.node, `${suits} If \`${variableOf(foreign)}\` names Claude, set it to ${id}.`);
  const source = sources.find((it) => !isPassedIn(it)) ?? sources[0];
  if (!source || variables.length > 0) return;
  // A source deep in a general helper, such as a settings reader, says less than the place where it becomes the model.
  const near = request.idValue?.node ?? source.slots.at(-1)?.value ?? source.node;
  const at = near.getSourceFile() === source.node.getSourceFile() ? source.node : near;
  const name = at === source.node ? nameOf(source) : undefined;
  const origin = `The model comes from ${name ? `\`${name}\`` : "a setting"} at run time. ${suits}`;
  if (isPutTogether(source) && !request.idValue) {
    job.review("model", at, `The id is put together here, so it was not moved. ${suits} Make the id ${id}.`);
  } else if (isPassedIn(source)) {
    job.hint("model", at, `${origin} Have its callers send ${id}.`);
  } else if (hasPicker(board.project)) {
    job.hint("model", at, `${origin} A choice that a user has stored stays on its model.`);
  } else {
    // One setting is one thing to do, however many defaults it has.
    const first = board.once(source.node, "stored", () => ({ at, origin, id }));
    job.review("model", first.at, `${first.origin} Set the stored value to ${first.id}.`);
  }
}
