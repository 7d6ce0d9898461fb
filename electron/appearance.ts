import { nativeTheme, type WebContents } from "electron";
import { remember, remembered } from "./remembered.ts";

export function applyTheme(): void {
  const { theme } = remembered();
  if (theme !== nativeTheme.themeSource) nativeTheme.themeSource = theme;
}

export function setAppearance(sender: WebContents, appearance: unknown): void {
  const { theme, zoom } = Object(appearance);
  if (typeof zoom === "number" && zoom >= 0.5 && zoom <= 3) sender.setZoomFactor(zoom);
  remember({ theme });
  applyTheme();
}
