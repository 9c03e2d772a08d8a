/** From a model object, or a gateway's string, back to the ids and providers that it stands for. */
import type { Provider } from "../../claude/versions/ai-sdk.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { valuesIn } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { allMembers } from "../../flow/keys.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, stringIn, under, valueAt, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, isCall, type CallNode } from "../../syntax/nodes.js";
import { namesClaude } from "../common/ids.js";
import { argumentValues } from "../sink.js";
import { splitId } from "./prefixed-id.js";
import { isOneVendors, MODEL_METHODS, providerOf, servesOnlyClaude } from "./providers.js";

/** One model that a call can use. */
export interface Route {
  /** `foreign` is not Claude; `unseen` is a model that is made where the analysis cannot look. */
  provider: Provider | "foreign" | "unseen";
  /** The provider's package, and code that resolves it as the provider's own file does. */
  module: string | undefined;
  at: ts.Node;
  id: Value;
  middleware: readonly Value[];
  /** The calls that make the model, and wrap it. */
  makers: readonly ts.Node[];
}

/** Tells who serves a model that is given as a string, by the part before its first slash. */
export type StringRouter = (prefix: string | undefined) => Provider;

const MAX_NESTING = 8;
const BARE = { middleware: [], makers: [] };
/** Where a wrapper from another package, such as one for retries or tracing, takes its models. */
const WRAPPED_KEYS = ["model", "models", "retries", "fallbacks"];

export function isClaude({ provider }: Route): boolean {
  return provider !== "foreign" && provider !== "unseen";
}

export function routesOf(models: readonly Value[], strings: StringRouter = () => "gateway", nesting = 0): Route[] {
  return models
    .filter((model) => !isNullish(model))
    .flatMap((model) => {
      if (model.kind === "literal" || model.kind === "text") return routesOfString(model, strings);
      const made = isCall(model.node) && nesting < MAX_NESTING ? madeBy(model.node, model, nesting + 1) : [];
      if (made.length === 0) return opaque(model);
      return made.map((route) => ({ ...givenThat(model, route), makers: [model.node, ...route.makers] }));
    });
}

function givenThat({ when }: Value, route: Route): Route {
  return { ...route, id: under(when, [route.id])[0] as Value };
}

function opaque(model: Value): Route {
  if (model.kind !== "unknown") return foreign(model);
  return { provider: "unseen", module: undefined, at: model.node, id: model, ...BARE };
}

/** Another provider's model that is picked at run time must not pass for a Claude model that is. */
function foreign(id: Value, at: ts.Node = id.node): Route {
  const isNamed = id.kind === "literal" && !namesClaude(id);
  const standIn = { ...valueAt(at, id.frame, { kind: "literal", value: "another model" }), when: id.when };
  return { provider: "foreign", module: undefined, at: id.node, id: isNamed ? id : standIn, ...BARE };
}

function routesOfString(model: Value, strings: StringRouter): Route[] {
  const { prefixes, ids } = splitId(model, "/");
  const provider = strings(prefixes?.[0]);
  const mayBeClaude = prefixes?.includes("anthropic") === true || ids.some(namesClaude);
  return ids.map((id) => {
    const isOurs = id.kind === "literal" ? namesClaude(id) : mayBeClaude;
    return isOurs ? { provider, module: undefined, at: model.node, id, ...BARE } : foreign(id);
  });
}

function madeBy(call: CallNode, model: Value, nesting: number): Route[] {
  const given = argumentValues(call, 0, model.frame);
  if (model.kind === "external" && model.module === "ai" && model.path[0]?.endsWith("wrapLanguageModel")) {
    const inner = routesOf(membersOf(given, "model"), undefined, nesting);
    return inner.map((route) => behind(membersOf(given, "middleware"), route));
  }
  const method = asMethodCall(call);
  const maker = method && MODEL_METHODS.includes(method.name) ? method.receiver : call.expression;
  const providers = evaluate(maker, model.frame).filter(
    (it) => it.kind === model.kind && (it.kind !== "external" || it.module === (model as typeof it).module),
  );
  const isProvider = providers.some((it) => providerOf(it) !== "unknown");
  const wrapped = isProvider ? [] : wrappedIn(given, nesting);
  if (wrapped.length > 0) return wrapped;
  // What an unknown function makes of an unknown argument is not known to be a model of any provider.
  if (!isProvider && !given.some(namesClaude)) return [];
  const ids = given.filter((id) => !isNullish(id)).map((id) => throughArgument(call, id, model));
  return providers.flatMap((it) => fromProvider(it, ids, call, nesting).map((route) => givenThat(it, route)));
}

/** The argument is where the id can be tested. */
function throughArgument({ arguments: list }: CallNode, id: Value, { frame }: Value): Value {
  const [value] = list ?? [];
  return value && value !== id.node ? { ...id, slots: [{ node: value, value, frame }, ...id.slots] } : id;
}

function wrappedIn(given: readonly Value[], nesting: number): Route[] {
  const unpacked = (value: Value): Value[] => {
    if (value.kind === "array") return valuesIn(value).flatMap(unpacked);
    if (value.kind === "object") return WRAPPED_KEYS.flatMap((key) => membersOf([value], key)).flatMap(unpacked);
    return value.kind === "external" ? [value] : [];
  };
  const routes = routesOf(given.flatMap(unpacked), undefined, nesting);
  return routes.some(isClaude) ? routes : [];
}

function behind(middleware: readonly Value[], route: Route): Route {
  const each = middleware.flatMap((it) => (it.kind === "array" ? valuesIn(it) : it)).filter((it) => !isNullish(it));
  return { ...route, middleware: [...route.middleware, ...each] };
}

function fromProvider(provider: Value, ids: readonly Value[], call: CallNode, nesting: number): Route[] {
  const kind = providerOf(provider);
  if (kind === "composite") return nesting < MAX_NESTING ? fromComposite(provider, ids, call, nesting + 1) : [];
  const module = provider.kind === "external" ? provider.module : undefined;
  const [argument] = call.arguments ?? [];
  const allIds = [...ids, ...(argument ? evaluate(argument, anywhereAt(call)) : [])];
  // In a switch over providers, a Claude id meets another vendor's only on paper.
  const isOtherVendor = isOneVendors(provider) && !allIds.every(namesClaude);
  // A host of many vendors' models is taken to serve Claude only where some id says so.
  const servesClaude = servesOnlyClaude(kind) || allIds.some(namesClaude);
  return ids
    .flatMap((id) => (id.kind === "text" && kind !== "bedrock" ? splitId(id, "/").ids : id))
    .map((id) => {
      const isOurs = kind !== "foreign" && !isOtherVendor && (id.kind === "literal" ? namesClaude(id) : servesClaude);
      return isOurs ? { provider: kind, module, at: provider.node, id, ...BARE } : foreign(id, call);
    });
}

/** A registry, a `customProvider` or a wrapped provider. */
function fromComposite(provider: Value, ids: readonly Value[], call: CallNode, nesting: number): Route[] {
  if (provider.kind !== "external" || !isCall(provider.node)) return [];
  const [options, more] = [0, 1].map((at) => argumentValues(provider.node as CallNode, at, provider.frame)) as [
    Value[],
    Value[],
  ];
  const through = (providers: readonly Value[], asked: readonly Value[]): Route[] =>
    providers.filter((it) => !isNullish(it)).flatMap((it) => fromProvider(it, asked, call, nesting));
  const [name = ""] = provider.path;
  if (name === "wrapProvider") {
    const middleware = membersOf(options, "languageModelMiddleware");
    return through(membersOf(options, "provider"), ids).map((route) => behind(middleware, route));
  }
  if (name.endsWith("customProvider")) {
    return ids.flatMap((id) => {
      const alias = stringIn([id]);
      const aliases = membersOf(options, "languageModels").filter((it) => !isNullish(it));
      // A registry passes on what follows its own prefix.
      const keys = alias === undefined ? undefined : [alias, alias.replace(/^.*?(?:[:/]| > )/, "")];
      const models = membersNamed(aliases, keys);
      const fallback = keys && models.length > 0 ? [] : through(membersOf(options, "fallbackProvider"), [id]);
      return [...routesOf(models, undefined, nesting).map((route) => givenThat(id, route)), ...fallback];
    });
  }
  const separator = stringIn(membersOf(more, "separator")) ?? ":";
  const routes = ids.flatMap((id) => {
    const split = splitId(id, separator);
    return through(membersNamed(options, split.prefixes), split.ids);
  });
  return routes.map((route) => behind(membersOf(more, "languageModelMiddleware"), route));
}

/** All members, where the key is not known. */
function membersNamed(objects: readonly Value[], keys: readonly string[] | undefined): Value[] {
  const members = keys
    ? [...new Set(keys)].flatMap((key) => membersOf(objects, key))
    : objects.flatMap((object) => [...(allMembers(object)?.values() ?? [[object]])].flat());
  return members.filter((member) => !isNullish(member));
}
