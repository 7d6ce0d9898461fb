import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { i18n } from "./i18n";

/** Picks the reader's language from text that the backend wrote in both. */
export function useWords(): (words: Schemas["Words"]) => string {
  const { language } = useTranslation().i18n;
  return (words) => (language === "zh" ? words.zh : words.en);
}

export function inBothLanguages(write: (t: TFunction) => string): Schemas["Words"] {
  return { en: write(i18n.getFixedT("en")), zh: write(i18n.getFixedT("zh")) };
}
