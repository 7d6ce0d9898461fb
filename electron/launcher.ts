import { app, BrowserWindow } from "electron";
import type { Supervisor } from "./supervisor.ts";

export type Order = "reload" | "restart-backend";

/**
 * Talks to `npm start` or `npm run dev`, when one of them started the app.
 * Until they hear "opened", they take an exit to mean that this system cannot show a window.
 */
export function followLauncher(backend: Supervisor): void {
  if (!process.send) return;
  process.on("disconnect", () => app.quit());
  process.on("message", (order: Order) => {
    if (order === "restart-backend") void backend.start();
    if (order === "reload") for (const window of BrowserWindow.getAllWindows()) window.reload();
  });
  if (process.connected) process.send("opened");
  else app.quit();
}
