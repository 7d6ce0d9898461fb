import { app, Menu, session } from "electron";
import { joinDesktop } from "./citizen.ts";
import { introduceApp } from "./introduction.ts";
import { serveBridge } from "./ipc.ts";
import { followLauncher } from "./launcher.ts";
import { BACKEND_PROGRAM } from "./locations.ts";
import { confineNetwork } from "./network.ts";
import { restrictPermissions } from "./permissions.ts";
import { watchInstallation } from "./replaced.ts";
import { declareScheme, serveScheme } from "./scheme.ts";
import { placeUserData } from "./storage.ts";
import { Supervisor } from "./supervisor.ts";
import { serveUpdates } from "./updates.ts";

async function open(): Promise<void> {
  introduceApp(BACKEND_PROGRAM);
  const backend = new Supervisor(BACKEND_PROGRAM);
  // Started first, so that Python and Chromium load side by side.
  void backend.start();
  app.once("will-quit", (event) => {
    event.preventDefault();
    void backend.stop().then(() => app.exit());
  });
  app.on("window-all-closed", () => {
    if (process.platform !== "darwin") app.quit();
  });
  declareScheme();
  // Or Electron builds a menu of its own before the window opens.
  Menu.setApplicationMenu(null);

  await app.whenReady();
  serveScheme(session.defaultSession, backend);
  restrictPermissions(session.defaultSession);
  confineNetwork(session.defaultSession, backend);
  serveBridge(backend);
  serveUpdates(backend);
  joinDesktop(backend);
  followLauncher(backend);
  watchInstallation();
}

placeUserData();
if (app.requestSingleInstanceLock()) void open();
else app.quit();
