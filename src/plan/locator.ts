/** Lines and columns for offsets. */
import type { Workspace } from "../files/workspace.js";
import { bare, columnOrigins, lastAtMost } from "../model/lines.js";
import { MaskedLines } from "../model/masked-lines.js";
import { remember } from "../model/remember.js";
import type { Finding, Location } from "../model/result.js";
import { isEnvLike } from "../model/secrets.js";
import type { Spot } from "../model/spot.js";

export class Locator {
  private readonly lines = new Map<string, { text: string; starts: number[] }>();
  private readonly masked = new Map<string, MaskedLines>();

  constructor(private readonly workspace: Workspace) {}

  private linesOf(path: string): { text: string; starts: number[] } {
    return remember(this.lines, path, () => {
      const text = this.workspace.text(path) ?? "";
      return { text, starts: columnOrigins(text) };
    });
  }

  locate({ path, offset }: Spot): Location {
    const { starts } = this.linesOf(path);
    const line = Math.max(1, lastAtMost(starts, offset) + 1);
    return { file: this.workspace.relative(path), line, column: Math.max(1, offset - (starts[line - 1] ?? 0) + 1) };
  }

  excerpt(path: string, line: number): Finding["excerpt"] {
    const { text } = this.linesOf(path);
    if (text === "" || isEnvLike(path)) return undefined;
    const firstLine = Math.max(1, line - 2);
    const lines = remember(this.masked, path, () => new MaskedLines(text, path))
      .slice(firstLine - 1, line + 2)
      .map(bare);
    return { firstLine, lines };
  }
}
