import type { TFunction } from "i18next";

export function duration(t: TFunction, exact: number): string {
  const total = Math.max(1, Math.round(exact));
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  if (hours) return t("time.hours", { hours, minutes });
  return minutes ? t("time.minutes", { minutes, seconds }) : t("time.seconds", { seconds });
}
