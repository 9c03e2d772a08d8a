/** Keys that the id must match and that are no entry in the code: in a string, a data file or a file's name. */
import { basename } from "node:path";
import { holdOf } from "../../dialects/hold.js";
import { lineBefore } from "../../files/mentions.js";
import { runMethod } from "../../flow/built-ins.js";
import { followLocally, type Start } from "../../flow/flow.js";
import type { Spot } from "../../model/spot.js";
import { followWithDerived } from "../../requests/ids/derived.js";
import type { Move, Texts } from "../../requests/ids/move.js";
import type { Lookup } from "../../requests/ids/uses.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import type { Board } from "../board.js";
import { addDataRow } from "./data-rows.js";
import { surroundingsOfId, usesOf } from "./follow-id.js";
import { following, joined, type Following } from "./following.js";

const DATA_FILE = /\.(?:[ct]sv|ya?ml|toml|txt)$/;
/** What stands before a key, an item, a cell or a record's name. */
const BEFORE_ENTRY = /(?:^\s*|^\s*- +|[,;\t[]\s*|^\[\w+\.|\b(?:id|name) ?[:=] *)["']?$/;
const MAKES_PATH = /(?:^|\.)(?:join|resolve|URL)$/;
const LOADS_FILE = /(?:^|\.)(?:readFile(?:Sync)?|createReadStream|require|import)$/;

export function unparsedKeys(board: Board, literal: ts.Node, move: Move): Following {
  const { project } = board;
  const lookups = usesOf(board, literal, move).lookups.filter(isAmongUnseen);
  const near = surroundingsOfId(board, literal, move);
  const inData =
    lookups.length > 0 ? board.once(board, `data ${move.from} ${move.to}`, () => keysInData(project, move)) : [];
  const rows = inData.map((at) => addDataRow(board, at, move));
  const keys = [
    ...lookups.flatMap((lookup) => keysInStrings(board, lookup)).filter(near.includes),
    ...inData.filter((_, index) => !rows[index]),
  ];
  const file = board.once(board, `file ${move.from} ${move.to}`, () => fileNamedFor(project, move));
  const load = file === undefined ? undefined : loadBy(literal);
  const holds = [
    ...keys.slice(0, 1).map((at) => holdOf("entry-missing", at, move)),
    ...(file && load ? [holdOf("file-named-by-id", load, { ...move, file })] : []),
  ];
  return joined([following({ holds }), ...rows.filter((row) => row !== undefined)]);
}

function isAmongUnseen({ from, to, among }: Lookup): boolean {
  const isWritten = (node: ts.Node): boolean =>
    ts.isLiteralExpression(node) ||
    ts.isCaseBlock(node) ||
    (ts.isObjectLiteralExpression(node) && node.properties.length > 0) ||
    (ts.isArrayLiteralExpression(node) && node.elements.some(ts.isStringLiteralLike));
  return from !== to && !among.every(isWritten);
}

/** A file that has a list or a pattern for the new id too is ready for it. */
function keysInStrings(board: Board, { from, to, byPart }: Lookup): ts.Node[] {
  const { project } = board;
  const covers = (text: string, id: string): boolean => isListedIn(text, id) || (byPart && fitsPattern(text, id));
  const clue = /claude[\w.-]*[,;|*([]|[,;|]\s?claude-|\*[-.]?(?:sonnet|opus|haiku)/;
  return board.once(board, `strings ${from} ${to} ${byPart}`, () =>
    project.programAt(project.search.filesMatching(clue)).flatMap(({ strings }) => {
      const named = strings.filter(({ text }) => /claude|sonnet|opus|haiku/.test(text));
      return named.some(({ text }) => covers(text, to)) ? [] : named.filter(({ text }) => covers(text, from));
    }),
  );
}

function isListedIn(text: string, id: string): boolean {
  const items = text.split(/\s*[,;|]\s*/);
  return items.length > 1 && items.includes(id) && !items.some((item) => /\s/.test(item));
}

/** As a regular expression, or as a glob. */
function fitsPattern(text: string, id: string): boolean {
  if (!/[*^([]/.test(text) || /\s/.test(text)) return false;
  return [text, `^${text.replaceAll("*", ".*")}$`].some((source) => {
    try {
      return runMethod("test", new RegExp(source), [id]) === true;
    } catch {
      // It is no pattern of this kind.
      return false;
    }
  });
}

function keysInData(project: Project, { from, to }: Texts): Spot[] {
  const { workspace } = project;
  const isLoaded = (path: string): boolean =>
    project.search.filesWith(basename(path)).some((it) => !project.isTest(it));
  const lacksNewId = (path: string): boolean => workspace.raw(path).includes(from) && !workspace.raw(path).includes(to);
  const paths = [...workspace.configs, ...workspace.others].filter((path) => DATA_FILE.test(path) && lacksNewId(path));
  return paths.filter(isLoaded).flatMap((path) => {
    const text = workspace.text(path) ?? "";
    const offsets = [...text.matchAll(new RegExp(`${from.replace(/\W/g, ".")}(?![\\w-])`, "g"))].map((it) => it.index);
    return offsets.filter((offset) => BEFORE_ENTRY.test(lineBefore(text, offset))).map((offset) => ({ path, offset }));
  });
}

/** A file that has the old id in its path, and no twin for the new one. */
function fileNamedFor({ workspace }: Project, { from, to }: Texts): string | undefined {
  const named = (id: string): string[] =>
    [workspace.sources, workspace.configs, workspace.others]
      .flatMap((paths) => paths.filter((path) => path.includes(id)))
      .map((path) => workspace.relative(path));
  return named(from).find((file) => file.includes(from) && !named(to).includes(file.replaceAll(from, to)));
}

function loadBy(literal: ts.Node): ts.Node | undefined {
  const { flow, derived } = followWithDerived(literal);
  const loadsAt = ({ node, frame }: Start): ts.Node[] => {
    const call = callTaking(node);
    const callee =
      call?.expression.kind === ts.SyntaxKind.ImportKeyword ? "import" : call && dottedName(call.expression);
    if (!call || !callee) return [];
    if (LOADS_FILE.test(callee)) return [call];
    const isPath = MAKES_PATH.test(callee) && !paths.has(call);
    paths.add(call);
    return isPath ? followLocally([{ node: call, frame }]).holders.flatMap(loadsAt) : [];
  };
  const paths = new Set<ts.Node>();
  return [...flow.holders, ...derived].flatMap(loadsAt)[0];
}
