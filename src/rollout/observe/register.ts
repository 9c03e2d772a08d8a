/** `tool-migrate/register`: appends a line to the file in TOOL_MIGRATE_LOG for each Messages request of the process. */
import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "../../model/errors.js";
import { type Begin, Exchange } from "./exchange.js";
import { observeFetch } from "./fetch.js";
import { observeHttp } from "./node-http.js";

/** Each line is one synchronous append: none waits in a buffer at exit, and processes can share a file. */
function appender(path: string): (text: string) => void {
  let warned = false;
  return (text) => {
    try {
      appendFileSync(path, text);
    } catch (error) {
      if (!warned) console.error(`tool-migrate: outcomes are not being logged: ${messageOf(error)}`);
      warned = true;
    }
  };
}

function register(path: string): void {
  const append = appender(path);
  // A path that cannot be written is told of at start-up, not at the first request.
  append("");

  const open = new Set<Exchange>();
  const begin: Begin = (request) => {
    const exchange = new Exchange(request, (outcome) => {
      open.delete(exchange);
      append(`${JSON.stringify(outcome)}\n`);
    });
    open.add(exchange);
    return exchange;
  };
  process.on("exit", () => open.forEach((exchange) => exchange.end("aborted")));
  globalThis.fetch = observeFetch(globalThis.fetch, begin);
  observeHttp(begin);
}

const path = process.env.TOOL_MIGRATE_LOG;
if (path) register(resolve(path));
else console.error("tool-migrate: set TOOL_MIGRATE_LOG to the file that outcomes should be logged to");
