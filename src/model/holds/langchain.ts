/** Reasons to hold that lie in LangChain, OpenAI-shaped clients and the Agent SDK. */
export const LANGCHAIN_HOLDS = {};
