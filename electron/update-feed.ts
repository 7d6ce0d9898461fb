// A chunk of its own, so that start-up does not parse electron-updater.

import { autoUpdater } from "electron-updater";

autoUpdater.logger = null;
autoUpdater.autoDownload = false;
autoUpdater.autoInstallOnAppQuit = false;
autoUpdater.disableWebInstaller = true;
// It would send a lasting id with each check, which only staged roll-outs need.
autoUpdater.requestHeaders = { "x-user-staging-id": "none" };

export const feed = autoUpdater;
