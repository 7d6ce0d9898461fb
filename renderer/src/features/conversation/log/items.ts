import type { LogEvent, Schemas } from "../../../api/types";
import type { ReceiptProps } from "../../../app/feature";

export type Entry = LogEvent | Schemas["Omitted"];

export interface Placed {
  key: string;
  /** Unix time, less all the time before it that the conversation spent waiting or ended. */
  clock: number;
}

export interface Step extends Placed {
  kind: "step";
  call: Schemas["ToolCall"];
  /** `abandoned` is a call whose run ended before it had a result. */
  state: "pending" | "asking" | "finished" | "abandoned";
  title?: Schemas["Words"];
  previews: Schemas["ToolFinished"]["previews"];
  answer?: Schemas["Answer"];
  result?: Schemas["ToolFinished"];
}

export interface Said extends Placed {
  /** An `attempt` is a cut reply that the model was asked for again. */
  kind: "thought" | "remark" | "answer" | "cut" | "attempt";
  number: number;
  text: string;
  /** Given when it is not the model that the run was started with. */
  model?: string;
}

export type Item =
  | Step
  | Said
  | (Placed & { kind: "user"; number: number; text: string; attachments: Schemas["Attachment"][] })
  | (Placed & { kind: "notice" | "nudge"; text: Schemas["Words"] })
  | (Placed & { kind: "omitted"; steps: number })
  | (Placed & { kind: "delay"; event: Schemas["ModelDelayed"] })
  | (Placed & { kind: "compacted"; event: Schemas["Compacted"] })
  | (Placed & { kind: "card"; event: Schemas["PluginCard"] })
  | (Placed & ReceiptProps & { kind: "receipt" })
  | (Placed & { kind: "ending"; event: Schemas["RunEnded"] });
