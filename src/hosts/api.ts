import { openWorkspace } from "../files/open.js";
import type { Options, Result } from "../model/result.js";
import { checkOptions } from "./options.js";
import { planForReaders } from "./plan.js";

export { UsageError } from "../model/errors.js";
export { RULE_NAMES } from "../model/result.js";
export type * from "../model/result.js";

/** Plans the migration and writes nothing. Rejects with a `UsageError` for an unknown option, model, rule or path. */
export async function migrate(options: Options = {}): Promise<Result> {
  checkOptions(options);
  return planForReaders(openWorkspace(options), options);
}
