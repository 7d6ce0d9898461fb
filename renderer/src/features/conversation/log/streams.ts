import type { LogEvent, Schemas } from "../../../api/types";

/** What is still being written. `outputs` is by call. */
export interface Streams {
  text: string;
  thinking: string;
  outputs: ReadonlyMap<string, string>;
  /** Nothing has been written since the last word of a delay. */
  stalled: boolean;
}

export const NO_STREAMS: Streams = { text: "", thinking: "", outputs: new Map(), stalled: false };

/** Live output shows only its end. The finished step leads to the whole. */
const OUTPUT_TAIL = 16_000;

export function advance(streams: Streams, frame: LogEvent | Schemas["Delta"]): Streams {
  switch (frame.type) {
    case "delta": {
      if (frame.stream !== "output") {
        return {
          ...streams,
          stalled: false,
          [frame.stream]: (frame.replace ? "" : streams[frame.stream]) + frame.text,
        };
      }
      const call = frame.call ?? "";
      const output = (frame.replace ? "" : (streams.outputs.get(call) ?? "")) + frame.text;
      return { ...streams, outputs: new Map(streams.outputs).set(call, output.slice(-OUTPUT_TAIL)) };
    }
    case "model_delayed":
      return { ...streams, stalled: true };
    case "assistant_message":
      return { ...streams, text: "", thinking: "" };
    case "tool_finished": {
      const outputs = new Map(streams.outputs);
      outputs.delete(frame.call);
      return { ...streams, outputs };
    }
    case "run_ended":
      return NO_STREAMS;
    default:
      return streams;
  }
}
