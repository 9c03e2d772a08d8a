/** Reasons to hold that lie in the AI SDK, Mastra and the versions of packages. */
export const AI_SDK_HOLDS = {};
