/** The one import of the parser. The build cuts it down to the members that `src/` names as `ts.name`. */
export { ts } from "ts-morph";
