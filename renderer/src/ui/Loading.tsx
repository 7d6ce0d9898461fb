import { useTranslation } from "react-i18next";
import { Spinner } from "./Spinner";

/** Fades in late, so that a quick load shows no flash. */
export function Loading({ label }: { label?: string }) {
  const { t } = useTranslation();
  return (
    <p
      role="status"
      className="flex flex-1 items-center justify-center gap-2 p-6 text-faint text-sm transition-opacity delay-300 starting:opacity-0"
    >
      <Spinner />
      {label ?? t("common.loading")}
    </p>
  );
}
