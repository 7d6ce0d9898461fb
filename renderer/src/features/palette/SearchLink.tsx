import { Search } from "lucide-react";
import { useTranslation } from "react-i18next";
import { showDrawer } from "../../app/navigation";
import { keyNames } from "./keyNames";
import { PALETTE_KEYS, toggleOverlay } from "./overlay";

export function SearchLink() {
  const { t } = useTranslation();
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => {
        showDrawer(false);
        toggleOverlay("palette");
      }}
      className="flex h-8 w-full items-center gap-2.5 rounded-lg px-2 text-start text-sm text-soft -outline-offset-2 hover:bg-wash"
    >
      <Search />
      <span className="flex-1">{t("palette.search")}</span>
      <span aria-hidden className="pointer-coarse:hidden text-faint text-xs">
        {keyNames(PALETTE_KEYS).join(" ")}
      </span>
    </button>
  );
}
