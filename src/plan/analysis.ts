/** The one way in to all that needs the parser. The build makes it a file of its own, which only `import()` may load. */
export { RULE_DOCS } from "../rules/index.js";
export { plan } from "./plan.js";
