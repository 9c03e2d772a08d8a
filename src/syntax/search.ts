/** Searches of the text of all source files. Each is made once, however many requests ask. */
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import { hashesOf, Signature } from "./signature.js";

/** Signatures cost about as much to make as this many searches. */
const PLAIN_SEARCHES = 3;

export class Search {
  private readonly byText = new Map<string, readonly string[]>();
  private readonly byPattern = new Map<string, readonly string[]>();
  private readonly texts: readonly string[];
  private signatures: Signature[] | undefined;

  constructor(private readonly workspace: Workspace) {
    this.texts = workspace.sources.map((path) => workspace.raw(path));
  }

  filesWith(text: string): readonly string[] {
    return remember(this.byText, text, () => {
      if (this.byText.size < PLAIN_SEARCHES) return this.filesWhere((raw) => raw.includes(text));
      const signatures = (this.signatures ??= this.texts.map((raw) => new Signature(raw)));
      const hashes = hashesOf(text);
      return this.filesWhere((raw, index) => signatures[index]?.mayHave(hashes) === true && raw.includes(text));
    });
  }

  /** Every match contains one of `parts`. Looking for those first is much faster. */
  filesMatching(pattern: RegExp, ...parts: string[]): readonly string[] {
    const matches = (raw: string): boolean => raw.search(pattern) >= 0;
    return remember(this.byPattern, String(pattern), () =>
      parts.length === 0
        ? this.filesWhere(matches)
        : this.filesWithAny(parts).filter((path) => matches(this.workspace.raw(path))),
    );
  }

  filesWithAny(texts: readonly string[]): string[] {
    return [...new Set(texts.flatMap((text) => this.filesWith(text)))].sort();
  }

  private filesWhere(matches: (raw: string, index: number) => boolean): string[] {
    return this.workspace.sources.filter((_, index) => matches(this.texts[index] as string, index));
  }
}
