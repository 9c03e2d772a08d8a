import type { Options } from "../../model/result.js";
import { verifyRequests } from "../../rollout/verify/verify.js";
import { migrate } from "../api.js";
import { screenOf } from "./terminal.js";

/** Plans the migration, writes nothing, and asks the API about each request. Returns the exit code. */
export async function runVerify(options: Options): Promise<number> {
  const result = await migrate({ ...options, settings: true });
  return verifyRequests(result, { ...screenOf(process.stdout), write: (text) => process.stdout.write(text) });
}
