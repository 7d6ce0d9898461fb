import { create } from "zustand";
import { persist } from "zustand/middleware";
import { type Language, languageFor, speak } from "../locales/i18n";

interface Preferences {
  theme: "system" | "light" | "dark";
  language: "system" | Language;
  /** False swaps Enter and Shift+Enter in the composer. */
  enterSends: boolean;
  zoom: number;
}

export const ZOOMS = [0.8, 0.9, 1, 1.1, 1.25, 1.5];

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", language: "system", enterSends: true, zoom: 1 }), {
    name: "deskhand.preferences",
  }),
);

export function stepZoom(step: 1 | -1): void {
  usePreferences.setState(({ zoom }) => ({ zoom: ZOOMS[ZOOMS.indexOf(zoom) + step] ?? zoom }));
}

function apply(): Promise<void> {
  const { theme, language, zoom } = usePreferences.getState();
  const chosen = language === "system" ? languageFor(navigator.languages) : language;
  document.documentElement.dataset.theme = theme;
  document.documentElement.lang = chosen === "zh" ? "zh-CN" : "en";
  // A page cannot zoom its browser, but every size in this one is in rem.
  if (window.deskhand) window.deskhand.setAppearance({ theme, zoom });
  else document.documentElement.style.fontSize = `${zoom * 100}%`;
  return speak(chosen);
}

/** Settles once the texts have been loaded. */
export function applyPreferences(): Promise<void> {
  usePreferences.subscribe(apply);
  addEventListener("languagechange", apply);
  return apply();
}
