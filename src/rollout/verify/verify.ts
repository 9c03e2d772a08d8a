/** Sends the checks, and says what was sent, what was rejected and what is still unknown. */
import type { RequestRecord, Result } from "../../model/result.js";
import { maskSecrets } from "../../model/secrets.js";
import { printable, withoutWorkflowCommands } from "../../reports/escape.js";
import { painter, type Screen, wrap } from "../../reports/style.js";
import { place, plural } from "../../reports/wording.js";
import { type Check, checklist, PLACEHOLDER } from "./checks.js";
import { Endpoint } from "./endpoint.js";

interface Output extends Screen {
  write(text: string): void;
}

function notice(bodies: number, origin: string): string {
  return (
    `Sending ${plural(bodies, "distinct request")} to the token-counting endpoint at ${origin}, with your key. Each ` +
    `holds the model, tools and other settings as migrated, and the message "${PLACEHOLDER}". Your system prompts ` +
    "and messages are not sent, and no file is changed."
  );
}

function limits(omitted: readonly string[]): string {
  const settings = omitted.length > 0 ? `${omitted.join(", ")}; ` : "";
  return `The endpoint cannot check: ${settings}your real messages, such as a prefill or replayed thinking; whether the model makes the call.`;
}

function count(checks: readonly Check[]): number {
  return checks.reduce((sum, check) => sum + check.requests.length, 0);
}

/** Returns 1 if the API rejects any request. */
export async function verifyRequests(
  { requests, skipped }: Pick<Result, "requests" | "skipped">,
  output: Output,
): Promise<number> {
  const { color, columns = 100 } = output;
  const paint = painter(color);
  const print = (...lines: string[]): void => output.write(withoutWorkflowCommands(`${lines.join("\n")}\n`));
  const where = (request: RequestRecord): string => printable(`${place(request)}:${request.column}`);
  const { checks, unchecked, omitted } = checklist(requests);

  const rejected: Check[] = [];
  if (checks.length > 0) {
    const endpoint = new Endpoint((text) => print(paint("dim", text)));
    print(...wrap(notice(checks.length, endpoint.origin), columns), "");
    for (const check of checks) {
      const objection = await endpoint.check(check.body);
      if (objection === undefined) continue;
      rejected.push(check);
      const places = check.requests.map((request) => {
        const facts = printable(`${String(check.body.model)}, ${request.state}`);
        return `${paint("bold", where(request))} ${paint("red", "rejected")} ${paint("dim", `(${facts})`)}`;
      });
      print(...places, ...wrap(maskSecrets(objection), columns, "  "), "");
    }
  }
  for (const [reason, group] of unchecked) {
    print(`Not checked (${reason}):`, ...group.map((request) => `  ${where(request)}`), "");
  }
  if (skipped.length > 0) {
    const files = skipped.map(({ file, reason }) => printable(`  ${file}: ${reason}`));
    print("Skipped, so any request in them is not checked:", ...files, "");
  }
  if (checks.length > 0) print(...wrap(limits(omitted), columns));

  const [sent, failed] = [count(checks), count(rejected)];
  const totals = `${sent - failed} accepted, ${failed} rejected, ${requests.length - sent} not checked`;
  const unread = skipped.length > 0 ? ` ${plural(skipped.length, "file")} skipped.` : "";
  print(
    paint(
      "bold",
      `${plural(requests.length, "Claude request")}: ${totals}.${unread}${sent ? "" : " Nothing was sent."}`,
    ),
  );
  return failed > 0 ? 1 : 0;
}
