/** Working programs in the styles of real applications. Each hides from its call a setting that the target rejects. */
import type { Texts } from "./project.js";

const KIT = 'import { client, labelTool, messages } from "./kit.js";\n';
const BASE = 'model: "claude-sonnet-4-6", max_tokens: 8000, messages';
const FORCED = 'tools: [labelTool], tool_choice: { type: "tool", name: "set_label" }';
const INPUT = '.content.find((block) => block.type === "tool_use")?.input';

/** As much of lodash as the programs use. */
const LODASH = {
  "node_modules/lodash/index.js": `const isPlain = (it) => it?.constructor === Object;
exports.merge = (target, ...sources) => {
  for (const [key, value] of sources.flatMap((it) => Object.entries(it ?? {})))
    target[key] = isPlain(value) ? exports.merge(target[key] ?? {}, value) : value;
  return target;
};
exports.defaults = (target, ...sources) => Object.assign(target, ...sources.reverse(), { ...target });
exports.omit = (object, keys) => Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
exports.set = (object, key, value) => Object.assign(object, { [key]: value });
exports.get = (object, path) => path.split(".").reduce((it, key) => it?.[key], object);`,
};

export const STYLES: Record<string, Texts> = {
  "layers of config are merged deeply": {
    "config.ts": `function deepMerge(target: any, source: any) {
  for (const key of Object.keys(source)) {
    target[key] = typeof source[key] === "object" ? deepMerge(target[key] ?? {}, source[key]) : source[key];
  }
  return target;
}
const defaults = { llm: { model: "claude-sonnet-4-6", max_tokens: 8000 } };
const production = { llm: { temperature: 0.1 } };
deepMerge(defaults, production);
export const config = defaults;`,
    "main.ts": `${KIT}import { config } from "./config.js";
export const run = async () => (await client.messages.create({ ...config.llm, messages })).stop_reason;`,
  },
  "lodash merges into shared config": {
    ...LODASH,
    "config.ts": `import _ from "lodash";
export const config = { llm: { model: "claude-sonnet-4-6", max_tokens: 8000 } };
_.merge(config, { llm: { temperature: 0.1 } });`,
    "main.ts": `${KIT}import { config } from "./config.js";
export const run = async () => (await client.messages.create({ ...config.llm, messages })).stop_reason;`,
  },
  "lodash fills in defaults": {
    ...LODASH,
    "main.ts": `${KIT}import { defaults } from "lodash";
const HOUSE_STYLE = { top_k: 5 };
function ask(params) {
  defaults(params, HOUSE_STYLE);
  return client.messages.create(params);
}
export const run = async () => (await ask({ ${BASE} })).stop_reason;`,
  },
  "lodash omits the wrapper's own options": {
    ...LODASH,
    "main.ts": `${KIT}import { omit } from "lodash";
const ask = (options) => client.messages.create({ ${BASE}, ...omit(options, ["label"]) });
export const run = async () => (await ask({ label: "triage", ${FORCED} }))${INPUT};`,
  },
  "lodash merges the whole body": {
    ...LODASH,
    "main.ts": `${KIT}import _ from "lodash";
const DEFAULTS = { ${BASE} };
const ask = (options) => client.messages.create(_.merge({}, DEFAULTS, options));
export const run = async () => [
  (await ask({ temperature: 0 })).stop_reason,
  (await client.messages.create({ ...DEFAULTS })).stop_reason,
];`,
  },
  "a grandchild class adds to its parent's parameters": {
    "base.ts": `${KIT}export abstract class Agent {
  protected params(): any { return { ${BASE} }; }
  go() { return client.messages.create(this.params()); }
}
export class Careful extends Agent {}`,
    "main.ts": `${KIT}import { Careful } from "./base.js";
class Labeller extends Careful {
  protected override params() { return { ...super.params(), ${FORCED}, top_k: 3 }; }
}
export const run = async () => (await new Labeller().go())${INPUT};`,
  },
  "a mixin overrides a hook": {
    "main.ts": `${KIT}class Agent {
  extras() { return {}; }
  go() { return client.messages.create({ ${BASE}, ...this.extras() }); }
}
const Steady = (Base) => class extends Base { extras() { return { temperature: 0 }; } };
const agents = [Agent, Steady(Agent)].map((Kind) => new Kind());
export const run = () => Promise.all(agents.map(async (agent) => (await agent.go()).stop_reason));`,
  },
  "a container resolves the service by a token": {
    "container.ts": `const factories = new Map<string, () => any>();
export const register = (token: string, make: () => any) => factories.set(token, make);
export const resolve = (token: string) => factories.get(token)!();`,
    "llm.ts": `${KIT}import { register } from "./container.js";
export class Llm {
  ask(extra = {}) { return client.messages.create({ ${BASE}, ...extra }); }
}
register("llm", () => new Llm());
export const greet = () => new Llm().ask();`,
    "main.ts": `${KIT}import { resolve } from "./container.js";
import { greet } from "./llm.js";
export const run = async () => [(await greet()).stop_reason, (await resolve("llm").ask({ ${FORCED} }))${INPUT}];`,
  },
  "a package's container injects the service": {
    "node_modules/awilix/index.js": `exports.asClass = (Kind) => Kind;
exports.createContainer = () => {
  const cradle = {};
  const register = (all) => Object.entries(all).forEach(([name, Kind]) => (cradle[name] = new Kind(cradle)));
  return { cradle, register };
};`,
    "llm.js": `${KIT}export class Llm {
  complete(extra) { return client.messages.create({ ${BASE}, ...extra }); }
}`,
    "triage.js": `export class Triage {
  constructor({ llm }) { this.llm = llm; }
  sort() { return this.llm.complete({ temperature: 0 }); }
}`,
    "main.js": `import { asClass, createContainer } from "awilix";
import { Llm } from "./llm.js";
import { Triage } from "./triage.js";
const container = createContainer();
container.register({ llm: asClass(Llm), triage: asClass(Triage) });
export const run = async () => (await container.cradle.triage.sort()).stop_reason;`,
  },
  "a decorator adds to a method's argument": {
    "tsconfig.json": '{ "compilerOptions": { "experimentalDecorators": true } }',
    "steady.ts": `export function Steady(_target: object, _key: string, descriptor: PropertyDescriptor) {
  const original = descriptor.value;
  descriptor.value = function (options: object) { return original.call(this, { ...options, temperature: 0 }); };
}`,
    "main.ts": `${KIT}import { Steady } from "./steady.js";
class Llm {
  @Steady
  ask(options: object) { return client.messages.create({ ${BASE}, ...options }); }
}
export const run = async () => (await new Llm().ask({ system: "Be brief." })).stop_reason;`,
  },
  "a Proxy around the client adds defaults": {
    "traced.ts": `${KIT}export const api = new Proxy(client.messages, {
  get: (target, key) => (params) => target[key]({ top_p: 0.5, ...params }),
});
export const traced = { messages: api };`,
    "main.ts": `${KIT}import { traced } from "./traced.js";
export const run = async () => (await traced.messages.create({ ${BASE} })).stop_reason;`,
  },
  "the client's method is patched at start-up": {
    "patch.ts": `${KIT}const original = client.messages.create.bind(client.messages);
client.messages.create = (params) => original({ temperature: 0, ...params });`,
    "main.ts": `${KIT}import "./patch.js";
export const run = async () => (await client.messages.create({ ${BASE} })).stop_reason;`,
  },
  "a caller imports the wrapper when it needs it": {
    "llm.ts": `${KIT}export default (extra = {}) => client.messages.create({ ${BASE}, ...extra });`,
    "main.ts": `${KIT}import ask from "./llm.js";
const load = () => import("./llm.js").then((module) => module.default);
export const run = async () => [(await ask()).stop_reason, (await (await load())({ ${FORCED} }))${INPUT}];`,
  },
  "a CommonJS module changes another's exports": {
    "settings.js": 'module.exports = { model: "claude-sonnet-4-6", max_tokens: 8000 };',
    "tune.js": 'require("./settings").temperature = 0.3;',
    "main.js": `const { client, messages } = require("./kit.js");
const settings = require("./settings");
require("./tune");
exports.run = async () => (await client.messages.create(Object.assign({ messages }, settings))).stop_reason;`,
  },
  "a prototype gets its options from an heir": {
    "agent.js": `const { client, messages } = require("./kit.js");
function Agent() {}
Agent.prototype.options = {};
Agent.prototype.go = function () { return client.messages.create({ ${BASE}, ...this.options }); };
module.exports = Agent;`,
    "main.js": `const Agent = require("./agent");
function Steady() {}
require("node:util").inherits(Steady, Agent);
Steady.prototype.options = { temperature: 0 };
exports.run = async () => (await new Steady().go()).stop_reason;`,
  },
  "another workspace calls the wrapper through its build": {
    "package.json": '{ "workspaces": ["packages/*"] }',
    "packages/llm/package.json": '{ "name": "@shop/llm", "exports": { "./ask": "./dist/ask.js" } }',
    "packages/llm/src/ask.ts": `import { client, messages } from "../../../kit.js";
export const ask = (extra = {}) => client.messages.create({ ${BASE}, ...extra });
export const greet = () => ask();`,
    "packages/web/package.json": '{ "name": "@shop/web", "dependencies": { "@shop/llm": "workspace:*" } }',
    "packages/web/main.ts": `import { ask } from "@shop/llm/ask";
export const run = async () => (await ask({ temperature: 0 })).stop_reason;`,
    "node_modules/@shop/llm/ask.js": 'export * from "../../../packages/llm/src/ask.js";',
  },
  "a listener changes the request before it is sent": {
    "bus.ts": 'import { EventEmitter } from "node:events";\nexport const bus = new EventEmitter();',
    "plugin.ts": 'import { bus } from "./bus.js";\nbus.on("request", (params) => { params.temperature = 0; });',
    "main.ts": `${KIT}import { bus } from "./bus.js";
import "./plugin.js";
export async function run() {
  const params = { ${BASE} };
  bus.emit("request", params);
  return (await client.messages.create(params)).stop_reason;
}`,
  },
  "a caller overrides the wrapper's default": {
    "main.ts": `${KIT}const ask = (extra) => client.messages.create({ ${BASE}, top_k: 5, ...extra });
export const run = async () => (await ask({ top_k: 3 })).stop_reason;`,
  },
  "a prompt and a setting are built up in steps": {
    "main.ts": `${KIT}export async function run() {
  const params = { ${BASE}, ${FORCED}, system: "Sort it.", temperature: 0 };
  params.system += " Be brief.";
  params.temperature += 0.1;
  return (await client.messages.create(params))${INPUT};
}`,
  },
  "a wrapper is bound to its first argument": {
    "main.ts": `${KIT}const base = { ${BASE} };
const send = ((label, params) => client.messages.create(params)).bind(null, "triage");
export const chat = () => client.messages.create({ ...base });
export const run = async () => (await send({ ...base, ${FORCED} }))${INPUT};`,
  },
  "empty settings are filtered out of the body": {
    "main.ts": `${KIT}const base = { ${BASE} };
const compact = (body) => Object.fromEntries(Object.entries(body).filter(([, value]) => value !== undefined));
export const chat = () => client.messages.create({ ...base });
export const run = async () => (await client.messages.create(compact({ ...base, ${FORCED} })))${INPUT};`,
  },
  "an option replaces the default only when it is given": {
    "main.ts": `${KIT}function ask({ temperature }) {
  return client.messages.create({ ${BASE}, temperature: 0.4, ...(temperature !== undefined && { temperature }) });
}
export const run = async () => (await ask({ temperature: 0.1 })).stop_reason;`,
  },
  "a subclass builds on an inherited field": {
    "main.ts": `${KIT}class Agent {
  options = { temperature: 0.5 };
  go() { return client.messages.create({ ${BASE}, ...this.options }); }
}
class Brief extends Agent {
  constructor(given) { super(); this.options = { ...this.options, ...given }; }
}
export const run = async () => (await new Brief({ system: "Be brief." }).go()).stop_reason;`,
  },
  "a builder collects the settings": {
    "main.ts": `${KIT}class Builder {
  #params: any = { ${BASE} };
  with(key: string, value: unknown) { this.#params[key] = value; return this; }
  steady() { return this.with("temperature", 0); }
  send() { return client.messages.create(this.#params); }
}
export const run = async () => (await new Builder().steady().send()).stop_reason;`,
  },
};
