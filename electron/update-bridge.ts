// What the page can know and do about updates. Types only, so that the renderer can import this file.

export type UpdateBridge = Record<string, never>;
