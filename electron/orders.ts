import type { PageOrder } from "./bridge.ts";
import { CHANNELS } from "./channels.ts";
import { showWindow } from "./window.ts";

export const NEW_CONVERSATION = "projects.new";

let waiting: PageOrder | null = null;

/** Shows the window and has the page do something. The order is kept, as the page may be yet to load. */
export function order(given: PageOrder): void {
  waiting = given;
  showWindow().webContents.send(CHANNELS.ordered);
}

export function takeOrder(): PageOrder | null {
  const taken = waiting;
  waiting = null;
  return taken;
}

export const newTask = () => order({ action: NEW_CONVERSATION });
