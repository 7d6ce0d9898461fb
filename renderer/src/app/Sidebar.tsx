import { useTranslation } from "react-i18next";
import { useSlot } from "./feature";

export function Sidebar() {
  const { t } = useTranslation();
  return (
    <nav aria-label={t("frame.sidebar")} className="flex h-full w-64 flex-col border-e bg-side pb-2">
      <div className="flex h-12 shrink-0 items-center gap-2 px-3.5 font-semibold tracking-tight">
        <img src="/icon.svg" alt="" className="size-5" />
        Deskhand
      </div>
      {useSlot("sidebar").map(({ name, Part }) => (
        <Part key={name} />
      ))}
    </nav>
  );
}
