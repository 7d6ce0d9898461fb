import { create } from "zustand";
import { persist } from "zustand/middleware";
import { i18n, type Language, languageFor } from "../locales/i18n";

interface Preferences {
  theme: "system" | "light" | "dark";
  language: "system" | Language;
  /** False swaps Enter and Shift+Enter in the composer. */
  enterSends: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", language: "system", enterSends: true }), {
    name: "deskhand.preferences",
  }),
);

function apply(): void {
  const { theme, language } = usePreferences.getState();
  const chosen = language === "system" ? languageFor(navigator.languages) : language;
  document.documentElement.dataset.theme = theme;
  document.documentElement.lang = chosen === "zh" ? "zh-CN" : "en";
  void i18n.changeLanguage(chosen);
}

export function applyPreferences(): void {
  apply();
  usePreferences.subscribe(apply);
  addEventListener("languagechange", apply);
}
