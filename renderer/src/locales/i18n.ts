import { createInstance } from "i18next";
import { initReactI18next } from "react-i18next";
import type { en } from "./texts";

export type Language = "en" | "zh";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export const i18n = createInstance();

void i18n.use(initReactI18next).init({
  lng: "en",
  resources: {},
  initAsync: false,
  // React escapes what it draws.
  interpolation: { escapeValue: false },
});

const TEXTS = { en: () => import("texts:en"), zh: () => import("texts:zh") };
let wanted: Language;

export async function speak(language: Language): Promise<void> {
  wanted = language;
  i18n.addResourceBundle(language, "translation", (await TEXTS[language]()).default);
  if (wanted === language) await i18n.changeLanguage(language);
}

/** The first of the system's languages that Deskhand speaks. */
export function languageFor(tags: readonly string[]): Language {
  return tags
    .find((tag) => /^(en|zh)\b/i.test(tag))
    ?.toLowerCase()
    .startsWith("zh")
    ? "zh"
    : "en";
}
