/**
 * Other ways to write the same thing. `BODY`, `KEY`, `VALUE` and `SEND` stand for the program's own code, and `$a` to
 * `$d` for new names. `helper` is a declaration that can stand in any file.
 */
export interface Spelling {
  helper?: string;
  /** Statements that run first. */
  setup?: string;
  /** What takes the place of the original expression. */
  use?: string;
  /** It writes only a key that the body lacks. */
  yields?: true;
}

/** Each gives the variable `BODY` its `KEY`. */
export const WRITES: Record<string, Spelling> = {
  assignment: { setup: "BODY.KEY = VALUE;" },
  alias: { setup: "const $a = BODY;\n$a.KEY = VALUE;" },
  "reassigned alias": { setup: "let $a;\n$a = BODY;\n$a.KEY = VALUE;" },
  container: { setup: "const $a = { inner: BODY };\n$a.inner.KEY = VALUE;" },
  helper: { helper: "function $a(target, value) { target.KEY = value; }", setup: "$a(BODY, VALUE);" },
  "nested helpers": {
    helper: "function $a(target, value) { const put = ({ on }) => { on.KEY = value; }; put({ on: target }); }",
    setup: "$a(BODY, VALUE);",
  },
  method: {
    helper: "class $a { apply(target, value) { this.put(target, value); } put(target, value) { target.KEY = value; } }",
    setup: "new $a().apply(BODY, VALUE);",
  },
  field: {
    helper: "class $a { constructor(target) { this.target = target; } put(value) { this.target.KEY = value; } }",
    setup: "new $a(BODY).put(VALUE);",
  },
  "returned by a helper": { helper: "function $a(target) { return target; }", setup: "$a(BODY).KEY = VALUE;" },
  closure: { setup: "const $a = () => { BODY.KEY = VALUE; };\n$a();" },
  hooks: { setup: "const $a = [(target) => { target.KEY = VALUE; }];\nfor (const $b of $a) $b(BODY);" },
  "Object.assign": { setup: "Object.assign(BODY, { KEY: VALUE });" },
  "Reflect.set": { setup: 'Reflect.set(BODY, "KEY", VALUE);' },
  "loop over entries": { setup: "for (const [$a, $b] of Object.entries({ KEY: VALUE })) BODY[$a] = $b;" },
  "loop over keys": { setup: "const $a = { KEY: VALUE };\nObject.keys($a).forEach(($b) => { BODY[$b] = $a[$b]; });" },
  "loop over bodies": { setup: "for (const $a of [BODY]) $a.KEY = VALUE;" },
  "constant key": { setup: 'const $a = "KEY";\nBODY[$a] = VALUE;' },
  "key at run time": { setup: 'BODY[process.env.NEVER_SET ?? "KEY"] = VALUE;' },
  "generic setter": {
    helper: "function $a(target, key, value) { target[key] = value; }",
    setup: '$a(BODY, "KEY", VALUE);',
  },
  "nullish assignment": { setup: "BODY.KEY ??= VALUE;", yields: true },
  "pattern assignment": { setup: "({ inner: BODY.KEY } = { inner: VALUE });" },
  defineProperty: { setup: 'Object.defineProperty(BODY, "KEY", { value: VALUE, enumerable: true });' },
  Proxy: { setup: "const $a = new Proxy(BODY, {});\n$a.KEY = VALUE;" },
  "defaults helper": {
    helper: "function $a(target, given) { for (const key in given) if (!(key in target)) target[key] = given[key]; }",
    setup: "$a(BODY, { KEY: VALUE });",
    yields: true,
  },
  "this of a function": { helper: "function $a(value) { this.KEY = value; }", setup: "$a.call(BODY, VALUE);" },
  "overridden hook": {
    setup:
      "class $a { hook() {} apply(target) { this.hook(target); } }\nconst $c = VALUE;\nclass $b extends $a { hook(target) { target.KEY = $c; } }\nnew $b().apply(BODY);",
  },
  "short circuit": { setup: "Date.now() > 0 && (BODY.KEY = VALUE);" },
};

/** Each gives `VALUE`. */
export const VALUES: Record<string, Spelling> = {
  constant: { setup: "const $a = VALUE;", use: "$a" },
  "assigned later": { setup: "let $a;\n$a = VALUE;", use: "$a" },
  "redeclared var": { setup: "var $a;\nif (Date.now() > 0) { var $a = VALUE; }", use: "$a" },
  "set in a loop": { setup: "let $a;\nfor (const $b of [VALUE]) $a = $b;", use: "$a" },
  pattern: { setup: "const { inner: [$a] } = { inner: [VALUE] };", use: "$a" },
  identity: { helper: "function $a(value) { return value; }", use: "$a(VALUE)" },
  "default parameter": { setup: "const $a = (value = VALUE) => value;", use: "$a()" },
  getter: { setup: "const $a = { get inner() { return VALUE; } };", use: "$a.inner" },
  "table filled later": { setup: "const $a = {};\n$a.main = VALUE;", use: '$a[process.env.NEVER_SET ?? "main"]' },
  Map: { setup: 'const $a = new Map();\n$a.set("main", VALUE);', use: '$a.get("main")' },
  "list filled later": { setup: "const $a = [];\n$a.push(VALUE);", use: "$a[0]" },
  "rest parameter": { helper: "function $a(...values) { return values[0]; }", use: "$a(VALUE)" },
  "static field": { setup: "class $a { static inner = VALUE; }", use: "$a.inner" },
  "inherited member": { setup: "const $a = Object.create({ inner: VALUE });", use: "$a.inner" },
  "merged layers": {
    setup: "const $a = [{}, { inner: VALUE }].reduce((all, it) => ({ ...all, ...it }));",
    use: "$a.inner",
  },
  "lazy singleton": { setup: "let $a;\nconst $b = () => ($a ??= { inner: VALUE });", use: "$b().inner" },
  generator: { setup: "function* $a() { yield VALUE; }", use: "$a().next().value" },
};

/** Each gives the list `VALUE`. */
export const LISTS: Record<string, Spelling> = {
  map: { use: "VALUE.map((turn) => ({ ...turn }))" },
  concat: { use: "[].concat(VALUE)" },
  filter: { use: "VALUE.filter(Boolean)" },
  "copied in a loop": { setup: "const $a = [];\nfor (const $b of VALUE) $a.push($b);", use: "$a" },
  "pushed by a helper": {
    helper: "function $a(list, items) { list.push(...items); }",
    setup: "const $b = [];\n$a($b, VALUE);",
    use: "$b",
  },
};

/** Each is true of the id `VALUE`, before and after it moves. */
export const GATES: Record<string, Spelling> = {
  includes: { use: '!VALUE.includes("fable")' },
  regex: { helper: "function $a(model) { return !/opus-9/.test(model.toLowerCase()); }", use: "$a(VALUE)" },
  Set: { setup: 'const $a = new Set(["gpt-5", "o3"]);', use: "!$a.has(VALUE)" },
  table: { setup: "const $a = { o3: { fixed: true } };", use: "!$a[VALUE]?.fixed" },
  prefixes: {
    helper: 'function $a(model) { return !["o1", "o3"].some((it) => model.startsWith(it)); }',
    use: "$a(VALUE)",
  },
};

/** Each gives what the function `SEND` returns for `BODY`. */
export const CALLS: Record<string, Spelling> = {
  wrapper: { setup: "const $a = (params) => SEND(params);", use: "$a(BODY)" },
  "nested wrappers": {
    setup: "const $a = (params) => SEND({ ...params });\nconst $b = (options) => $a(options.body);",
    use: "$b({ body: BODY })",
  },
  "rest arguments": { setup: "const $a = (...given) => SEND(...given);", use: "$a(BODY)" },
  call: { setup: "const $a = (params) => SEND(params);", use: "$a.call(null, BODY)" },
  registry: {
    setup: "const $a = { main: (params) => SEND(params) };",
    use: '$a[process.env.NEVER_SET ?? "main"](BODY)',
  },
  callback: { helper: "function $a(work, input) { return work(input); }", use: "$a((params) => SEND(params), BODY)" },
  bind: { setup: "const $a = ((tag, params) => SEND(params)).bind(null, 0);", use: "$a(BODY)" },
  decorated: {
    helper: "function $a(work) { return function (...given) { return work.apply(this, given); }; }",
    setup: "const $b = $a((params) => SEND(params));",
    use: "$b(BODY)",
  },
  injected: {
    helper: "class $a { constructor(send) { this.send = send; } go(params) { return this.send(params); } }",
    use: "new $a((params) => SEND(params)).go(BODY)",
  },
  "copy by rest": { setup: "const $a = ({ unused, ...rest }) => SEND(rest);", use: "$a(BODY)" },
  "copy by JSON": { use: "SEND(JSON.parse(JSON.stringify(BODY)))" },
  "copy by entries": { use: "SEND(Object.fromEntries(Object.entries(BODY)))" },
  subclass: {
    setup:
      "const $c = (params) => SEND(params);\nclass $a { body() { return {}; } go() { return $c(this.body()); } }\nconst $d = BODY;\nclass $b extends $a { body() { return $d; } }",
    use: "new $b().go()",
  },
};

export interface ModuleSpelling {
  exported: string;
  imported: string;
  use: string;
}

/** Each brings `VALUE` in from the file `$a`. */
export const MODULES: Record<string, ModuleSpelling> = {
  named: { exported: "export const $a = VALUE;", imported: 'import { $a } from "./$a.js";', use: "$a" },
  default: { exported: "export default { inner: VALUE };", imported: 'import $a from "./$a.js";', use: "$a.inner" },
  namespace: { exported: "export const inner = VALUE;", imported: 'import * as $a from "./$a.js";', use: "$a.inner" },
  CommonJS: { exported: "exports.inner = VALUE;", imported: 'const $a = require("./$a.js");', use: "$a.inner" },
  "live binding": {
    exported: "export let $a;\nfunction start() { $a = VALUE; }\nstart();",
    imported: 'import { $a } from "./$a.js";',
    use: "$a",
  },
};
