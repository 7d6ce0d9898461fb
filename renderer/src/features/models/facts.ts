import type { TFunction } from "i18next";
import type { Schemas } from "../../api/types";
import { money, roughly } from "../../locales/figures";

/** What is known of a model, on one line. */
export function summary(
  t: TFunction,
  language: string,
  { window, price, vision }: Schemas["KnownModel"],
): string {
  const rate = (amount: number) => money(language, amount, price?.currency ?? "USD");
  return [
    window && t("models.window", { tokens: roughly(language, window) }),
    price && t("models.rates", { input: rate(price.input), output: rate(price.output) }),
    vision !== null && t(vision ? "models.seesImages" : "models.textOnly"),
  ]
    .filter(Boolean)
    .join(" · ");
}
