import type { components } from "./schema.gen";

export type Schemas = components["schemas"];
export type LogEvent = Schemas["LogEvent"];
export type Mode = Schemas["Setup"]["mode"];
export type Status = Schemas["Conversation"]["status"];
export type Request = Schemas["RequestOpened"]["request"];
