import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { app, powerSaveBlocker } from "electron";
import { type Counts, followActivity, IDLE } from "./activity.ts";
import type { Standing } from "./bridge.ts";
import { CHANNELS } from "./channels.ts";
import { answer } from "./ipc.ts";
import { governLeaving } from "./leaving.ts";
import { revised } from "./memory.ts";
import { installMenu } from "./menu.ts";
import { announce } from "./notifications.ts";
import { newTask, takeOrder } from "./orders.ts";
import { remember, remembered } from "./remembered.ts";
import { holdShortcut } from "./shortcut.ts";
import type { Supervisor } from "./supervisor.ts";
import { hasTray, showCounts } from "./tray.ts";
import { showWindow } from "./window.ts";

const PAINT_LIMIT_MS = 3000;
const TRAY_TRIES = 5;

let blocker: number | undefined;

function stayAwake(awake: boolean): void {
  if (awake) blocker ??= powerSaveBlocker.start("prevent-app-suspension");
  else if (blocker !== undefined && powerSaveBlocker.stop(blocker)) blocker = undefined;
}

/** At login, the desktop's panel may start after the app. */
async function trayAppears(): Promise<boolean> {
  for (let tries = 0; tries < TRAY_TRIES; tries++) {
    if (await hasTray()) return true;
    await sleep(1000);
  }
  return false;
}

function obey(commandLine: string[]): void {
  if (commandLine.includes("--new-task")) newTask();
  else if (!commandLine.includes("--hidden")) showWindow();
}

/** Resolves once the window has painted, or is known not to be wanted. */
async function appear(): Promise<void> {
  obey(process.argv);
  if (process.argv.includes("--hidden") && (await trayAppears())) return;
  await Promise.race([once(showWindow(), "ready-to-show"), sleep(PAINT_LIMIT_MS)]);
}

/** Opens the window and only then, so as not to delay it, takes up the menus, the tray and the rest. */
export function joinDesktop(backend: Supervisor): void {
  let counts: Counts = IDLE;
  const quit = governLeaving(() => counts.running);

  function reflect(): void {
    showCounts(counts, quit);
    stayAwake(counts.running > 0 && remembered().keepAwake);
  }

  function apply(): void {
    installMenu(quit);
    reflect();
  }

  const joined = appear().then(() => {
    // Windows shows notifications only under the id that the installer gave the app's shortcut.
    if (process.platform === "win32") app.setAppUserModelId("app.deskhand.desktop");
    apply();
    holdShortcut(remembered().shortcut);
    followActivity(backend, (activity) => {
      const changed = activity.running !== counts.running || activity.waiting !== counts.waiting;
      counts = activity;
      if (changed) reflect();
      announce(activity);
    });
  });

  answer(CHANNELS.takeOrder, takeOrder);
  answer(CHANNELS.setHabits, async (_sender, changes) => {
    await joined;
    const before = remembered();
    const { language, closeToTray, notify, keepAwake, shortcut } = revised(before, changes);
    const taken = shortcut !== before.shortcut && !holdShortcut(shortcut);
    remember({ language, closeToTray, notify, keepAwake, ...(!taken && { shortcut }) });
    if (language !== before.language || keepAwake !== before.keepAwake) apply();
    return !taken;
  });
  answer(CHANNELS.standing, async (): Promise<Standing> => {
    await joined;
    const habits = remembered();
    const closing = process.platform === "darwin" ? "dock" : (await hasTray()) ? "tray" : "quit";
    return { habits, closing, shortcutWorks: holdShortcut(habits.shortcut) };
  });
  app.on("second-instance", (_event, commandLine) => obey(commandLine));
  app.on("activate", () => showWindow());
}
