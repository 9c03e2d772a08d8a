import { RECOMMENDED_SDK, SDK_PACKAGE, sdkHas, type SdkFeature } from "../claude/sdk.js";
import { rangeOf } from "../syntax/dependencies.js";
import { sourceOf } from "../syntax/source.js";
import type { Board } from "./board.js";
import type { Job } from "./job.js";

const UNLOCKS: [SdkFeature, string][] = [
  ["strict", "`strict` tools"],
  ["effort", "`effort`"],
  ["between_tools", "`between_tools` without a cast"],
];

/** Says once for each package what a newer SDK would allow. */
export function sdkVersion(job: Job, board: Board): void {
  const { call, sdk } = job.request.sink;
  const missing = UNLOCKS.flatMap(([feature, what]) => (sdkHas(sdk?.version, feature) ? [] : what));
  const { path, typed } = sourceOf(call);
  if (missing.length === 0 || !typed) return;
  const { packages, workspace } = board.project;
  const pin = sourceOf(call).strings.find(({ text }) => text.includes(`${SDK_PACKAGE}@`));
  const manifest = pin ? undefined : packages.manifestsAbove(path).find((it) => rangeOf(it, SDK_PACKAGE));
  const offset = manifest && workspace.text(manifest.path)?.indexOf(`"${SDK_PACKAGE}"`);
  job.notes.push({
    rule: "sdk-version",
    status: "hint",
    at: manifest && offset !== undefined ? { path: manifest.path, offset } : (pin ?? call),
    message: `The types of SDK ${sdk?.version} do not allow ${missing.join(", ")}. Install ${SDK_PACKAGE}@${RECOMMENDED_SDK} before you migrate to get them; 1.x rejects sampling parameters on every model.`,
  });
}
