/** Environment variables whose names are made from the id. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { configFiles } from "../../files/config/files.js";
import type { Lookup } from "../../requests/ids/uses.js";
import type { Board } from "../board.js";

export function variableHolds({ project: { workspace } }: Board, { variableAt, from, to }: Lookup): Hold[] {
  if (!variableAt || from === to) return [];
  const isListed = configFiles(workspace).some((path) => workspace.raw(path).includes(to));
  return isListed ? [] : [holdOf("variable-named-by-id", variableAt, { from, to })];
}
