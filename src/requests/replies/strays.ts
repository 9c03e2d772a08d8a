/** Code that reads blocks or events which no request's reply was followed to. It is found by its text. */
import type { Dialect } from "../../dialects/dialect.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { declaredType } from "../../flow/expected.js";
import { followLocally, readsOf, type Start } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, asMethodCall, dottedName, enclosingFunction, isAccess, keyOf, unwrap } from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import type { Project } from "../../syntax/project.js";
import { declarationOf } from "../../syntax/scope.js";
import type { Source } from "../../syntax/source.js";
import type { Request } from "../request.js";
import { asList } from "./channels.js";
import type { Departure } from "./departures.js";
import type { Objection } from "./objection.js";
import { objectionsOn } from "./objections.js";
import { positionalReadsOn, usesOfBlock, type PositionalRead } from "./positional.js";
import { blockSpecimen, eventSpecimens, isNamedIn, type Addition, type Specimen } from "./specimens.js";
import { trailsOf } from "./trail.js";
import { unparsedReads } from "./unparsed-reads.js";

const READS_BLOCK = /\.(text|input|toolUse)\b(?!\()|\{\s*(text|input)\b/;
const TAKES_BLOCKS = /\[0\][?!]?\.(text|input|toolUse)\b|\.type [!=]==? ["'](text|tool_use)["']/;
const BLOCK_KEYS = ["text", "input", "toolUse"];
const READS_EVENTS = /content_block_delta|contentBlockDelta|\bdelta[?!]?\.(text|partial_json)\b/;
/** Packages whose own results have a `content`, and are no reply that was passed on. */
const OWN_CONTENT =
  /^(@anthropic-ai\/claude-|@modelcontextprotocol\/|@langchain\/|@aws-sdk\/client-bedrock|openai$|ai$)/;
const NEARBY = { local: true, maxPath: 2 };

export interface StrayReader {
  at: Place;
  /** Set for a read by position. */
  pick?: PositionalRead;
  /** Set for a read of a stream's delta. */
  objection?: Objection;
  /** It reads the top of a JSON body that it fetched. */
  isOfBody?: boolean;
}

export class Strays {
  private readonly answers = new Map<string, StrayReader[]>();
  private known: Set<ts.Node> | undefined;

  constructor(
    private readonly project: Project,
    private readonly requests: readonly Request[],
  ) {}

  /** The readers that would go wrong, if they are reading what departed. */
  readersOf({ as, mayBeBody }: Departure, addition: Addition, dialect: Dialect): StrayReader[] {
    const readers = remember(this.answers, JSON.stringify([as, addition, dialect.content]), (): StrayReader[] => {
      if (as === "events") return this.ofEvents(addition, dialect);
      if (as.key === undefined) return [...this.ofBareList(addition), ...this.ofParsedList(addition, dialect)];
      return [
        ...this.ofList(as.key, addition, dialect),
        ...(as.key === "content" ? unparsedReads(this.project, addition) : []),
      ];
    });
    return readers.filter(({ isOfBody }) => mayBeBody || !isOfBody);
  }

  /** The file's reads by position of a `content` that no request accounts for. */
  picksIn(source: Source, isWanted: (list: ts.Node) => boolean): PositionalRead[] {
    const lists = this.listsIn(source, "content").filter(({ node }) => isWanted(node));
    return positionalReadsOn(followLocally(lists).holders).filter(({ fromEnd }) => !fromEnd);
  }

  /** The reads of a member of that name that may be a reply's list of blocks. */
  private listsIn(source: Source, key: string): Start[] {
    const frame = anywhereIn(this.project);
    const quoted = source.strings.filter(({ text }) => text === key);
    const reads = [...(source.identifiers.get(key) ?? []), ...quoted].map(({ parent }) => parent);
    return reads
      .filter((node) => (isAccess(node) || ts.isBindingElement(node)) && keyOf(node) === key)
      .filter((node) => !this.isKnown(node))
      .map((node) => ({ node, frame }));
  }

  private isKnown(node: ts.Node): boolean {
    this.known ??= new Set(
      this.requests.flatMap(({ reply }) => [...reply.content.holders, ...reply.eventFlow.holders]).map((it) => it.node),
    );
    return this.known.has(node);
  }

  private sources(common: RegExp, own?: RegExp): Source[] {
    const { project } = this;
    const paths = project.search.filesMatching(common);
    return project.programAt(own ? paths.filter((path) => own.test(project.workspace.raw(path))) : paths);
  }

  /** The files that read blocks, and those that may pass the list to one that does. */
  private sourcesWith(key: string): Source[] {
    const { project } = this;
    const { search, importers, workspace } = project;
    const passes = new RegExp(`\\.${key}\\s*[,)]`);
    const helpers = search.filesMatching(TAKES_BLOCKS);
    const callers = helpers.flatMap((path) => importers.filesImporting(path));
    const passing = project.programAt([...new Set(callers)].filter((path) => passes.test(workspace.raw(path))));
    return [
      ...new Set([
        ...this.sources(
          READS_BLOCK,
          new RegExp(`(\\.|\\[["'])${key}\\b|[{,]\\s*${key}\\s*([,}]|:[^=;\\n]*\\}\\)?\\s*=)`),
        ),
        ...passing,
      ]),
    ];
  }

  private ofList(key: string, addition: Addition, dialect: Dialect): StrayReader[] {
    return (/^\w+$/.test(key) ? this.sourcesWith(key) : [])
      .flatMap((source) => this.listsIn(source, key))
      .flatMap((list) => {
        const readers = readersOfList(list, blockSpecimen(addition, dialect));
        if (readers.length === 0 || isOfSomethingElse(list)) return [];
        return readers.map((reader) => ({ ...reader, isOfBody: isFetchedBody(ownerOf(list.node)) }));
      });
  }

  /** Whatever is parsed from JSON may be the list. No reader there is sure enough to be rewritten. */
  private ofParsedList(addition: Addition, dialect: Dialect): StrayReader[] {
    const frame = anywhereIn(this.project);
    return this.sources(READS_BLOCK, /JSON\.parse\(|\.json\(\)/)
      .flatMap(({ calls }) => calls)
      .filter((call) => /^JSON\.parse$|\.json$/.test(dottedName(call.expression)))
      .flatMap((node) => readersOfList({ node, frame }, blockSpecimen(addition, dialect)))
      .map(({ at }) => ({ at }));
  }

  private ofBareList(addition: Addition): StrayReader[] {
    const frame = anywhereIn(this.project);
    const names = this.sources(/\w[?!]?\.?\[0\][?!]?\.(text|input)\b/).flatMap(({ identifiers }) =>
      [...identifiers.values()].flat(),
    );
    const lists = names
      .filter((node) => accessOn(node) && !this.isKnown(node))
      .map((node) => ({ node, frame, path: [] }));
    const isFromOutside = ({ list }: PositionalRead): boolean =>
      evaluate(list.node as ts.Expression, frame).every(mayBeReply);
    const indexed = lists.filter(({ node }) => keyOf(accessOn(node) as ts.Node) === "0");
    return positionalReadsOn(indexed)
      .filter((read) => wantsOther(read, addition) && isFromOutside(read))
      .map((pick) => ({ at: pick.node, pick }));
  }

  private ofEvents(addition: Addition, dialect: Dialect): StrayReader[] {
    const frame = anywhereIn(this.project);
    const owners = this.sources(READS_EVENTS)
      .flatMap(({ identifiers }) => identifiers.get(dialect.blocks.deltaKey) ?? [])
      .flatMap(({ parent }) => (isAccess(parent) ? unwrap(parent.expression) : []))
      .flatMap((owner) => (ts.isIdentifier(owner) && declarationOf(owner)) || []);
    const events = [...new Set(owners)].filter((node) => !this.isKnown(node)).map((node) => ({ node, frame }));
    const trails = eventSpecimens(addition, dialect).flatMap((specimen) => trailsOf(specimen, events, NEARBY));
    return trails
      .flatMap(objectionsOn)
      .flatMap((objection) => (objection.reason !== "delta-assumed" ? [] : { at: objection.at, objection }));
  }
}

/** What would go wrong if the list had the specimen, given that the code reads its elements as blocks. */
function readersOfList(list: Start, specimen: Specimen): StrayReader[] {
  const picks = positionalReadsOn(followLocally([list]).holders).filter(
    (read) => wantsOther(read, specimen.addition) && !isNamedIn(enclosingFunction(read.node) ?? read.node, specimen),
  );
  const blocks = followLocally([asList(list)]).holders;
  const isOfBlocks = BLOCK_KEYS.some((key) => readsOf(blocks, key).length > 0);
  const [objection] = isOfBlocks ? trailsOf(specimen, [asList(list)], NEARBY).flatMap(objectionsOn) : [];
  return [...picks.map((pick) => ({ at: pick.node, pick })), ...(objection ? [{ at: objection.at }] : [])];
}

/** Whether the read is after a block that the addition would push from its place. */
function wantsOther(read: PositionalRead, addition: Addition): boolean {
  const { wanted } = usesOfBlock([read]);
  return !read.fromEnd && (wanted.has("tool_use") || (addition === "thinking" && wanted.has("text")));
}

function mayBeReply(value: Value): boolean {
  if (value.kind === "external") return !OWN_CONTENT.test(value.module);
  return value.kind === "unknown" && asMethodCall(value.node)?.name !== "callTool";
}

function ownerOf(list: ts.Node): ts.Expression | undefined {
  return isAccess(list) ? list.expression : ts.findAncestor(list, ts.isVariableDeclaration)?.initializer;
}

/** Whether the expression is the result of `json()`, or a variable that is given it. */
export function isFetchedBody(owner: ts.Expression | undefined): boolean {
  const inner = owner && unwrap(owner);
  const declaration = inner && ts.isIdentifier(inner) ? declarationOf(inner) : undefined;
  const given = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : inner;
  return given !== undefined && asMethodCall(unwrap(given))?.name === "json";
}

/** Whether the owner of the list is known to be made by the project, or by a package that has no reply to give back. */
function isOfSomethingElse({ node, frame }: Start): boolean {
  const owner = ownerOf(node);
  const shapes = (owner && declaredType(owner)?.shapes) ?? [];
  if (shapes.some((shape) => shape.kind === "external" && shape.module.startsWith("@modelcontextprotocol/")))
    return true;
  const values = owner ? evaluate(owner, frame) : [];
  const isWritten = (value: Value): boolean => value.kind === "object" || value.kind === "instance";
  if (values.some(isWritten))
    return !evaluate(isAccess(node) ? node : (owner as ts.Expression), frame).some(mayBeReply);
  return values.some(({ kind }) => kind === "external" || kind === "unknown") && !values.some(mayBeReply);
}
