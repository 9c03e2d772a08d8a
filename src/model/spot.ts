/** A place in a file that need not be parsed. Offsets count a byte order mark. */
export interface Spot {
  path: string;
  offset: number;
}
