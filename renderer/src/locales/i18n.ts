import { createInstance } from "i18next";
import { initReactI18next } from "react-i18next";
import { en, zh } from "./texts";

export type Language = "en" | "zh";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export const i18n = createInstance();

void i18n.use(initReactI18next).init({
  lng: "en",
  resources: { en: { translation: en }, zh: { translation: zh } },
  initAsync: false,
  // React escapes what it draws.
  interpolation: { escapeValue: false },
});

/** The first of the system's languages that Deskhand speaks. */
export function languageFor(tags: readonly string[]): Language {
  return tags
    .find((tag) => /^(en|zh)\b/i.test(tag))
    ?.toLowerCase()
    .startsWith("zh")
    ? "zh"
    : "en";
}
