import { BrowserWindow, nativeTheme, screen } from "electron";
import { applyTheme } from "./appearance.ts";
import { offerContextMenu } from "./context-menu.ts";
import { routeLinks } from "./links.ts";
import { PRELOAD } from "./locations.ts";
import { APP_URL } from "./origin.ts";
import { placeWindow, SMALLEST } from "./placement.ts";
import { remember, remembered } from "./remembered.ts";

const SETTLE_MS = 500;

/** The page's own background, so that nothing flashes before it paints or while it is resized. */
function background(): string {
  return nativeTheme.shouldUseDarkColors ? "#1c1b1a" : "#fdfdfc";
}

function rememberPlace(window: BrowserWindow): void {
  let settling: NodeJS.Timeout | undefined;
  function save(): void {
    clearTimeout(settling);
    if (window.isDestroyed() || !window.isVisible() || window.isMinimized() || window.isFullScreen()) return;
    const maximized = window.isMaximized();
    remember(maximized ? { maximized } : { maximized, bounds: window.getBounds() });
  }
  function saveSoon(): void {
    clearTimeout(settling);
    settling = setTimeout(save, SETTLE_MS);
  }
  window.on("resize", saveSoon).on("move", saveSoon).on("close", save);
}

function createWindow(): BrowserWindow {
  applyTheme();
  const { bounds, maximized } = remembered();
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea);
  const window = new BrowserWindow({
    ...placeWindow(bounds, screen.getPrimaryDisplay().workArea, areas),
    minWidth: SMALLEST.width,
    minHeight: SMALLEST.height,
    autoHideMenuBar: true,
    backgroundColor: background(),
    webPreferences: { preload: PRELOAD, contextIsolation: true, sandbox: true, nodeIntegration: false },
  });
  if (maximized) window.maximize();
  rememberPlace(window);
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
export function showWindow(): BrowserWindow {
  if (!current || current.isDestroyed()) current = createWindow();
  if (current.isMinimized()) current.restore();
  current.show();
  return current;
}
