/** The elements of HTML or of a component's template, each with its place in the text. */
import { htmlLibrary } from "../../files/libraries.js";

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  start: number;
  /** Where its start tag ends. */
  headEnd: number;
  end: number;
  parent: Element | undefined;
}

export function elementsIn(text: string): Element[] {
  const elements: Element[] = [];
  let current: Element | undefined;
  const handler = {
    onopentag(tag: string, attributes: Record<string, string>): void {
      const headEnd = parser.endIndex + 1;
      current = { tag, attributes, start: parser.startIndex, headEnd, end: headEnd, parent: current };
      elements.push(current);
    },
    onclosetag(_tag: string, isImplied: boolean): void {
      if (current && !isImplied) current.end = parser.endIndex + 1;
      current = current?.parent;
    },
  };
  const parser = new (htmlLibrary().Parser)(handler, { recognizeSelfClosing: true });
  parser.end(text);
  return elements;
}

/** False where the end tag is left out, so that the element's content is not within `start` and `end`. */
export function isComplete({ tag, headEnd, end }: Element, text: string): boolean {
  return end > headEnd || tag === "input" || text.startsWith("/>", end - 2);
}
