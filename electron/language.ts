import { app } from "electron";
import { remembered } from "./remembered.ts";

/** In the app's language, which is the system's until the page has said otherwise. */
export function say(en: string, zh: string): string {
  return (remembered().language ?? app.getLocale()).startsWith("zh") ? zh : en;
}
