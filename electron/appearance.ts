import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { app, nativeTheme, type WebContents } from "electron";

const THEMES = ["system", "light", "dark"] as const;

/** The page remembers the theme too, but the window is painted before the page can say. */
const themeFile = () => join(app.getPath("userData"), "theme");

export function restoreTheme(): void {
  try {
    const saved = readFileSync(themeFile(), "utf8");
    nativeTheme.themeSource = THEMES.find((theme) => theme === saved) ?? "system";
  } catch {
    // None has been chosen.
  }
}

export function setAppearance(sender: WebContents, appearance: unknown): void {
  const { theme, zoom } = Object(appearance);
  if (typeof zoom === "number" && zoom >= 0.5 && zoom <= 3) sender.setZoomFactor(zoom);
  if (THEMES.includes(theme) && theme !== nativeTheme.themeSource) {
    nativeTheme.themeSource = theme;
    writeFile(themeFile(), theme).catch(console.error);
  }
}
