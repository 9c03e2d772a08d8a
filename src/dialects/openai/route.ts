/** What a base URL and an id tell about where an OpenAI-shaped request goes. */
import type { Router } from "../../claude/spelling.js";
import { configFiles } from "../../files/config/files.js";
import { textsOf } from "../../flow/evaluate.js";
import type { Value } from "../../flow/values.js";
import type { Project } from "../../syntax/project.js";

/** A CORS proxy takes the whole address after its own. */
const OTHER_HOST =
  /(?:^|[/?=\0])https:\/\/(?:api\.(?:openai\.com|groq\.com|mistral\.ai|x\.ai|deepseek\.com)|generativelanguage\.googleapis\.com)(?:\/|$)/;

function isOtherProvidersAddress(url: Value): boolean {
  const texts = textsOf(url);
  return texts.length > 0 && texts.every((text) => OTHER_HOST.test(text));
}

/** Whether a call goes to another provider, directly or by that provider's own path of a gateway in front of it. */
export function areOtherProvidersAddresses(urls: readonly Value[]): boolean {
  const isItsGateway = (url: Value): boolean => textsOf(url).some((text) => text.endsWith("/openai/chat/completions"));
  // Whichever host is set in its place speaks Ollama's own protocol too.
  if (urls.some((url) => textsOf(url).some((text) => text.includes(":11434/api/")))) return true;
  return urls.some(isOtherProvidersAddress) && urls.every((url) => isOtherProvidersAddress(url) || isItsGateway(url));
}

export function routerAt(urls: readonly Value[]): Router | undefined {
  const text = urls.flatMap((url) => [...textsOf(url), url.node.getText()]).join(" ");
  if (/openrouter/i.test(text)) return "openrouter";
  if (/ai-gateway\.vercel/.test(text)) return "vercel";
  return /litellm/i.test(text) ? "litellm" : undefined;
}

/** With no address in the code, OpenAI's SDK takes one from the environment. */
export function setsOpenAiAddress({ workspace, search }: Project): boolean {
  const variable = "OPENAI_BASE_URL";
  return (
    search.filesWith(variable).length > 0 ||
    configFiles(workspace).some((path) => workspace.raw(path).includes(variable))
  );
}
