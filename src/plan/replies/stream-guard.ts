/** The guard for a raw stream: notes how the reply ended, and checks that after the last event. */
import { globalCode, newVariable, stringCode } from "../../edits/code.js";
import { insertAfter, insertBefore, insertFirst, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { addMember } from "../../edits/typed.js";
import { eventLoopOf, type EventLoop } from "../../requests/replies/event-loop.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { demandsAt, describe, type Demand } from "../forcing/forcing.js";
import type { Job } from "../job.js";
import type { Alarm } from "./alarm.js";
import { nameCode, Needs } from "./guard-code.js";
import { callStatement, fitsAt, ifStatement } from "./statements.js";

export function guardStream(job: Job, board: Board, alarm: Alarm): { at: ts.Node; edits: Edit[] } | undefined {
  const { request } = job;
  const found = eventLoopOf(request);
  const level = found && request.levels[request.levelOf(found.event.frame) ?? 0];
  if (!found || !level || request.mayForceServerTool || !isReadAlike(job, board, found)) return undefined;
  const { loop, arrival, returnsEarly, attempt } = found;
  const demands = demandsAt(job, board, loop, level.call, "guard");
  const widenings = widenEvent(request, found);
  const isCheckedScript = isChecked(loop) && !sourceOf(loop).typed;
  if (!demands || !widenings || isCheckedScript) return undefined;

  const checksName = new Needs(board, level.call).nameCheck && demands.some(({ name }) => name !== undefined);
  if (checksName && widenings.length > 0) return undefined;
  const code = new StreamCode(request, found, checksName);
  // Where the loop can return, the check comes as soon as the reason to stop is known.
  const checkedAfter = returnsEarly ? attempt : loop;
  const checks = demands.map((demand) => code.check(demand, alarm, checkedAfter ?? found.inside));
  const inside = [...code.notes(), ...(checkedAfter ? [] : checks)].join("\n");
  const edits = [
    ...insertBefore(loop, code.declaration()),
    ...(arrival ? insertAfter(arrival, inside) : insertFirst(found.body, inside)),
    ...(checkedAfter ? insertAfter(checkedAfter, checks.join("\n")) : []),
  ];
  return { at: loop, edits: [...edits, ...widenings] };
}

/** A helper that parses streams may also serve requests that share no call with this one. */
function isReadAlike(job: Job, board: Board, { event }: EventLoop): boolean {
  if (job.request.levels.some(({ frame }) => frame === event.frame)) return true;
  const wanted = ({ request, aim }: Job): string =>
    `${aim?.unforce} ${request.alwaysForced} ${request.forcings.map(describe).join()}`;
  const readers = board.jobs.filter(
    ({ request }) => request.streams && eventLoopOf(request)?.event.node === event.node,
  );
  return readers.every((reader) => wanted(reader) === wanted(job));
}

/** What the project's own type of event needs for the notes to compile. Undefined if it rules them out. */
function widenEvent({ reply, dialect }: Request, { event }: EventLoop): Edit[] | undefined {
  const type = reply.eventTypeAt(event);
  if (type.has("any") || type.has("external")) return [];
  const [own, ...more] = type.declarations;
  if (!own || more.length > 0 || !dialect.blocks.typeKey || !type.member("type").has("string")) return undefined;
  const message = type.member("message");
  const [messageType] = message.declarations;
  if (type.lacks("delta") || (!type.lacks("message") && !messageType && !message.has("any"))) return undefined;
  if (type.lacks("message")) return addMember(own, "message", "{ model?: string }");
  return messageType && message.lacks("model") ? addMember(messageType, "model", "string") : [];
}

class StreamCode {
  private readonly outcome: string;

  constructor(
    private readonly request: Request,
    private readonly found: EventLoop,
    private readonly checksName: boolean,
  ) {
    this.outcome = newVariable(["outcome", "streamOutcome"], found.loop, found.loop);
  }

  declaration(): string {
    const { loop } = this.found;
    const { facts, stopReason } = this.request.dialect;
    const keys = [...facts.filter((it) => it === "model"), ...(this.checksName ? ["tool"] : []), stopReason];
    const type = sourceOf(loop).typed ? `: { ${keys.map((key) => `${key}?: unknown`).join("; ")} }` : "";
    return `const ${this.outcome}${type} = {}${styleAt(loop).semi}`;
  }

  notes(): string[] {
    const { outcome, checksName } = this;
    const { name: event, inside } = this.found;
    const { semi } = styleAt(inside);
    const is = (subject: string, type: string): string => `${subject}.type === ${stringCode(type, inside)}`;
    const when = (all: string[], statement: string): string => {
      const line = `if (${all.join(" && ")}) ${statement}${semi}`;
      return fitsAt(line, inside, 0) ? line : ifStatement({ all }, statement + semi, inside);
    };
    if (!this.request.dialect.blocks.typeKey) {
      const tool = `${outcome}.tool ??= ${event}.contentBlockStart?.start?.toolUse?.name${semi}`;
      return [
        ...(checksName ? [tool] : []),
        `${globalCode("Object.assign", inside)}(${outcome}, ${event}.messageStop)${semi}`,
      ];
    }
    const block = `${event}.content_block`;
    return [
      when(
        [is(event, "message_start")],
        `${outcome}.model = ${event}.message${this.request.sink.sdk ? "" : "?"}.model`,
      ),
      ...(checksName
        ? [when([is(event, "content_block_start"), is(block, "tool_use")], `${outcome}.tool = ${block}.name`)]
        : []),
      when([is(event, "message_delta")], `${globalCode("Object.assign", inside)}(${outcome}, ${event}.delta)`),
    ];
  }

  /** A reply stops for `tool_use` only after a whole call. A stream that names no reason, as a mock's, passes as before. */
  check({ name, condition }: Demand, alarm: Alarm, place: ts.Node): string {
    const { outcome } = this;
    const reason = `${outcome}.${this.request.dialect.stopReason}`;
    const isOther = this.checksName && name !== undefined ? [`${outcome}.tool !== ${nameCode(name, place)}`] : [];
    const any = [`${reason} !== ${stringCode("tool_use", place)}`, ...isOther];
    const message = stringCode(
      ["No complete ", name ?? "tool", " call: ", { code: `${globalCode("JSON.stringify", place)}(${outcome})` }],
      place,
    );
    return ifStatement(
      { all: [...(condition ? [condition] : []), reason], any },
      callStatement(globalCode(alarm, place), [message], place, 1),
      place,
    );
  }
}
