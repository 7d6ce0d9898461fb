import { BrowserWindow, nativeTheme } from "electron";
import { restoreTheme } from "./appearance.ts";
import { offerContextMenu } from "./context-menu.ts";
import { routeLinks } from "./links.ts";
import { PRELOAD } from "./locations.ts";
import { APP_URL } from "./origin.ts";

/** The page's own background, so that nothing flashes before it paints or while it is resized. */
function background(): string {
  return nativeTheme.shouldUseDarkColors ? "#1c1b1a" : "#fdfdfc";
}

function createWindow(): BrowserWindow {
  restoreTheme();
  const window = new BrowserWindow({
    width: 1200,
    height: 800,
    minWidth: 400,
    minHeight: 480,
    autoHideMenuBar: true,
    backgroundColor: background(),
    webPreferences: { preload: PRELOAD, contextIsolation: true, sandbox: true, nodeIntegration: false },
  });
  const followTheme = () => window.setBackgroundColor(background());
  nativeTheme.on("updated", followTheme);
  window.on("closed", () => nativeTheme.off("updated", followTheme));
  window.webContents.on("preload-error", (_event, _path, error) => console.error(error));
  routeLinks(window.webContents);
  offerContextMenu(window.webContents);
  window.loadURL(APP_URL).catch(console.error);
  return window;
}

let current: BrowserWindow | undefined;

/** Opens the app's window, or brings it to the front. */
export function showWindow(): void {
  if (!current || current.isDestroyed()) current = createWindow();
  if (current.isMinimized()) current.restore();
  current.show();
}
