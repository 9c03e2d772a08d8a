/** What browsers, workers, CommonJS and other runtimes provide beside the globals of Node. */
const OTHER_GLOBALS = new Set(
  `arguments require module exports __dirname __filename window document self location navigator localStorage
  sessionStorage indexedDB caches alert confirm chrome browser Deno Bun Netlify FileReader XMLHttpRequest
  EventSource WebSocket Worker Image Audio DOMParser requestAnimationFrame $fetch UrlFetchApp`.split(/\s+/),
);

/** Whether a name that nothing declares is the runtime's, and so not one that a bundler imports from the project. */
export function isBuiltIn(name: string): boolean {
  return OTHER_GLOBALS.has(name) || name in globalThis;
}
