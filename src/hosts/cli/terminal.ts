import { messageOf } from "../../model/errors.js";
import type { Options } from "../../model/result.js";
import { maskSecrets } from "../../model/secrets.js";
import { printable, withoutWorkflowCommands } from "../../reports/escape.js";
import type { Screen } from "../../reports/style.js";

/** A pipe never gets colour, even under FORCE_COLOR: a coloured patch does not apply. */
export function screenOf(stream: NodeJS.WriteStream): Screen {
  return {
    color: stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
    columns: stream.columns,
    rows: stream.rows,
  };
}

/** Any failure as one line, with no stack trace. */
export function errorLine(error: unknown): string {
  const message = maskSecrets(messageOf(error))
    .replace(/^error: /, "")
    .replaceAll("\n", " ");
  return `tool-migrate: ${withoutWorkflowCommands(printable(message))}\n`;
}

const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** One status line that appears on a terminal once a run proves long. The engine blocks timers, so it polls the clock. */
export function progressLine(stream: NodeJS.WriteStream): {
  update: NonNullable<Options["onProgress"]>;
  clear: () => void;
} {
  let due = stream.isTTY && process.env.TERM !== "dumb" ? Date.now() + QUIET_MS : Infinity;
  let isShown = false;
  return {
    update(phase, done, total) {
      if (Date.now() < due) return;
      due = Date.now() + REDRAW_MS;
      isShown = true;
      stream.write(CLEAR_LINE + `${phase} ${done}/${total}`);
    },
    clear() {
      if (isShown) stream.write(CLEAR_LINE);
    },
  };
}
