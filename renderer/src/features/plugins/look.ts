import { usePreferences } from "../../app/preferences";
import { i18n } from "../../locales/i18n";
import tokens from "../../ui/tokens.css?raw";

const SYSTEM_IS_DARK = "(prefers-color-scheme: dark)";

/** Each colour is given for the theme at hand, so that a canvas can use it too. */
export function currentLook() {
  const { theme } = usePreferences.getState();
  const dark = theme === "system" ? matchMedia(SYSTEM_IS_DARK).matches : theme === "dark";
  const values = [...tokens.matchAll(/(--[\w-]+): ([^;]+);/g)].map(([, name, value = ""]) => [
    name,
    value.replace(/^light-dark\((.+), (.+)\)$/, dark ? "$2" : "$1"),
  ]);
  return {
    theme: dark ? "dark" : "light",
    language: i18n.language === "zh" ? "zh" : "en",
    tokens: Object.fromEntries(values),
  };
}

export function watchLook(listener: () => void, signal: AbortSignal): void {
  matchMedia(SYSTEM_IS_DARK).addEventListener("change", listener, { signal });
  i18n.on("languageChanged", listener);
  const unsubscribe = usePreferences.subscribe(listener);
  signal.addEventListener("abort", () => {
    i18n.off("languageChanged", listener);
    unsubscribe();
  });
}
