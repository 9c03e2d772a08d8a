/** Turns a response's bytes into the events of a Messages stream, whichever way they are framed. */
import { type Fields, parseFields, text } from "./json.js";

export interface Framing {
  write(chunk: Uint8Array): void;
  end?(): void;
}

type Emit = (event: Fields) => void;

const PARTIAL = { stream: true };
export const utf8 = new TextDecoder();

/** Deltas are nearly all of a stream and hold nothing that is logged, so they are not parsed. */
function emitUnlessDelta(json: string, emit: Emit): void {
  if (!json.startsWith('{"type":"content_block_delta"')) emit(parseFields(json));
}

function wholeMessage(emit: Emit): Framing {
  const decoder = new TextDecoder();
  let json = "";
  return {
    write(chunk) {
      json += decoder.decode(chunk, PARTIAL);
    },
    end() {
      const message = parseFields(json);
      if (!Array.isArray(message.content)) return emit(message);
      emit({ type: "message_start", message });
      emit({ type: "message_stop" });
    },
  };
}

const DELTA = new TextEncoder().encode("event: content_block_delta\ndata:");
const NEWLINE = 10;

/** While the model writes, most chunks are one whole delta. Those need not even be decoded. */
function isLoneDelta(chunk: Uint8Array): boolean {
  for (let index = 0; index < DELTA.length; index++) if (chunk[index] !== DELTA[index]) return false;
  return chunk.indexOf(NEWLINE, DELTA.length) === chunk.length - 2 && chunk[chunk.length - 1] === NEWLINE;
}

function serverSentEvents(emit: Emit): Framing {
  const decoder = new TextDecoder();
  let rest = "";
  let data = "";
  return {
    write(chunk) {
      if (rest === "" && data === "" && isLoneDelta(chunk)) return;
      const lines = decoder.decode(chunk, PARTIAL).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data:")) data += line.slice("data:".length).trimStart();
        else if (data && (line === "" || line === "\r")) {
          emitUnlessDelta(data, emit);
          data = "";
        }
      }
    },
  };
}

/** A frame is its length, its headers' length, a checksum, the headers, a JSON payload and another checksum. */
function awsEventStream(emit: Emit): Framing {
  const PRELUDE = 12;
  const CHECKSUM = 4;
  let rest = new Uint8Array();
  return {
    write(chunk) {
      const bytes = new Uint8Array(rest.length + chunk.length);
      bytes.set(rest);
      bytes.set(chunk, rest.length);
      for (rest = bytes; rest.length >= PRELUDE;) {
        const prelude = new DataView(rest.buffer, rest.byteOffset);
        const length = Math.max(prelude.getUint32(0), PRELUDE + CHECKSUM);
        if (rest.length < length) return;
        const payload = parseFields(utf8.decode(rest.subarray(PRELUDE + prelude.getUint32(4), length - CHECKSUM)));
        const event = text(payload.bytes);
        // `atob` garbles text outside ASCII, which no logged field holds. A frame without `bytes` is an exception.
        if (event === null) emit({ type: "error" });
        else emitUnlessDelta(atob(event), emit);
        rest = rest.subarray(length);
      }
    },
  };
}

/** The SDK too goes by what it asked for: a gateway may label a stream as anything. */
export function framingFor(contentType: string, stream: boolean, emit: Emit): Framing {
  if (contentType.includes("vnd.amazon.eventstream")) return awsEventStream(emit);
  return stream ? serverSentEvents(emit) : wholeMessage(emit);
}
