import { afterEach, expect, test, vi } from "vitest";
import { progressLine, screenOf } from "../../src/hosts/cli/terminal.js";

function streamWith(isTTY: boolean, written: string[] = []): NodeJS.WriteStream {
  return { isTTY, write: (text: string) => written.push(text) } as unknown as NodeJS.WriteStream;
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test.each([
  [true, "", "xterm", true],
  [true, "1", "xterm", false],
  [true, "", "dumb", false],
  [false, "", "xterm", false],
])("terminal %s, NO_COLOR=%s, TERM=%s: colour is %s", (isTTY, noColor, term, color) => {
  vi.stubEnv("NO_COLOR", noColor).stubEnv("TERM", term);
  expect(screenOf(streamWith(isTTY)).color).toBe(color);
});

test.each([
  [true, ["\r\x1b[KReading 2/9", "\r\x1b[K"]],
  [false, []],
])("progress waits for a long run and then clears its line (terminal: %s)", (isTTY, expected) => {
  vi.stubEnv("TERM", "xterm").useFakeTimers();
  const written: string[] = [];
  const progress = progressLine(streamWith(isTTY, written));
  progress.update("Reading", 1, 9);
  vi.advanceTimersByTime(1000);
  progress.update("Reading", 2, 9);
  progress.update("Reading", 3, 9);
  progress.clear();
  expect(written).toEqual(expected);
});
