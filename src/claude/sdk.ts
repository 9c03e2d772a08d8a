/** The first version of @anthropic-ai/sdk whose types have each field. Source: the published packages. */
const SDK_FEATURES = {
  thinking: "0.37.0",
  strict: "0.72.0",
  effort: "0.73.0",
  adaptive: "0.73.0",
  between_tools: "0.129.0",
} as const;

export type SdkFeature = keyof typeof SDK_FEATURES;

export const SDK_PACKAGE = "@anthropic-ai/sdk";
/** The last 0.x. Version 1 rejects sampling parameters on every model, held requests included. */
export const RECOMMENDED_SDK = "0.137";
/** Above this, the SDK refuses a request that neither streams nor sets a timeout. */
export const NON_STREAMING_MAX_TOKENS = 21_333;

export function isOlder(version: string, than: string): boolean {
  const parts = version.split(".");
  const differences = than.split(".").map((part, index) => Number(parts[index] ?? 0) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}

/** An unknown version is taken to be the latest. */
export function sdkHas(version: string | undefined, feature: SdkFeature): boolean {
  return version === undefined || !isOlder(version, SDK_FEATURES[feature]);
}

/** Version 1 dropped the sampling fields from its types. */
export function sdkTypesSampling(version: string | undefined): boolean {
  return version?.startsWith("0.") ?? false;
}
