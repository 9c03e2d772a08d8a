/** Ids that no request takes, and that are seen to go nowhere else from where they could be sent. */
import { calleesOf } from "../../flow/calls.js";
import type { Holder } from "../../flow/flow.js";
import { followWithDerived } from "../../requests/ids/derived.js";
import { tableSearchedFor } from "../../requests/ids/lookups.js";
import { isLogCall, isLogged } from "../../requests/replies/logging.js";
import { ts } from "../../syntax/compiler.js";
import {
  callTaking,
  comparedWith,
  dottedName,
  enclosingFunction,
  keyOf,
  stringOf,
  valueOfProperty,
  wrapped,
  type CallNode,
} from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { isBesideRequestKeys, isRecorder } from "./labels.js";
import { outermostValue } from "./roles.js";

/** Where such an id ends up, besides logs, replies over HTTP and look-ups. */
export interface Destinations {
  /** The requests that have it as a fallback which no caller leaves to them. */
  requests: Job[];
  /** It is the model of a managed agent, whose requests the API makes by itself. */
  isAgentModel: boolean;
  /** It picks a row of a table, as the price of a model that is only compared with does. */
  isKey: boolean;
}

const SHOWS = /\.json$|^(?:Error|String)$/;
/** A body or a command line, written as text. */
const SETS_MODEL = /"model"\s*:|--model|model=/;
/** Elsewhere in a request, as in a list of fallbacks or a header, an id is in use. */
const MODEL_PATH = /^(?:model(?:Id|Name)?)?$/;
/** Any provider's id. */
const MODEL_LIKE = /^[\w./:@]+(?:-[\w./:@]+)+$/;
const OF_THE_PAST = /legacy|deprecated|baseline|previous|(?:\b|_)old/i;

function isAgentModel({ node, frame, path }: Holder): boolean {
  const call = callTaking(node);
  const isDefinition = call !== undefined && /\bagents\.(?:create|update)$/.test(dottedName(call.expression));
  if (!isDefinition || path.join() !== "model") return false;
  return calleesOf(call, frame).every((it) => it.kind === "external" && it.module === "@anthropic-ai/sdk");
}

/** A log, an error or the answer to an HTTP request. */
export function isShownBy(call: CallNode): boolean {
  return isLogCall(call) || SHOWS.test(dottedName(call.expression));
}

function isHarmless({ node, path }: Holder): boolean {
  const call = callTaking(node);
  if (!call) return isTextOfPage(node);
  const isKey = path.length === 0 && tableSearchedFor(node) !== undefined;
  return isKey || isLogged(node) || isRecorder(call) || isShownBy(call);
}

function isTextOfPage({ parent }: ts.Node): boolean {
  const element = parent.parent;
  return (
    ts.isJsxExpression(parent) &&
    ts.isJsxElement(element) &&
    /^[a-z]\w*$/.test(element.openingElement.tagName.getText())
  );
}

function isWrittenIntoBody({ node }: Holder): boolean {
  return ts.isTemplateSpan(node.parent) && SETS_MODEL.test(node.parent.parent.getText()) && !isLogged(node);
}

/** Undefined if the id may be sent unseen, may tell of the past, or is what another id is compared with. */
export function destinationsOf(board: Board, literal: ts.Node): Destinations | undefined {
  if (isLogged(literal)) return { requests: [], isAgentModel: false, isKey: false };
  const { flow, derived } = followWithDerived(literal);
  const isTaken = (holder: Holder): boolean => callTaking(holder.node) !== undefined && !isHarmless(holder);
  if (flow.gaps.length > 0 || flow.holders.some(isWrittenIntoBody) || derived.some(isTaken)) return undefined;

  const isKey = flow.holders.some(({ node }) => tableSearchedFor(node) !== undefined);
  const destinations: Destinations = { requests: [], isAgentModel: false, isKey };
  for (const escape of flow.escapes.filter((it) => !isHarmless(it))) {
    const call = callTaking(escape.node);
    if (isAgentModel(escape)) destinations.isAgentModel = true;
    else if (call && board.isPartOfRequest(call) && MODEL_PATH.test(escape.path.join()))
      destinations.requests.push(...board.usersOf(call));
    else return undefined;
  }
  if (destinations.isAgentModel || destinations.requests.length > 0) return destinations;
  const isCompared = flow.holders.some(({ node }) => comparedWith(node) !== undefined);
  return isCompared || isBesideRequestKeys(outermostValue(literal)) || mayBeRecord(literal) ? undefined : destinations;
}

/** Whether the id may tell of the past: by its name, or as a field of data that is written out. */
function mayBeRecord(literal: ts.Node): boolean {
  const value = outermostValue(literal);
  const isNamedSo = ts.findAncestor(value, (it) => OF_THE_PAST.test(keyOf(it) ?? "")) !== undefined;
  if (isNamedSo) return true;
  if (value !== wrapped(literal) || !ts.isPropertyAssignment(value.parent))
    return ts.isArrayLiteralExpression(value.parent);
  const record = value.parent.parent;
  const isMapOfIds = record.properties.every((it) => MODEL_LIKE.test(stringOf(valueOfProperty(it)) ?? ""));
  const isInList = ts.findAncestor(record, ts.isArrayLiteralExpression) !== undefined;
  return isInList || (!enclosingFunction(record) && !isMapOfIds);
}
