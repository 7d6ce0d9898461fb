import { useQuery } from "@tanstack/react-query";
import { Files, FolderUp, Paperclip } from "lucide-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../../ui/Button";
import { Menu, MenuItem, MenuSeparator } from "../../ui/Menu";
import { limitsQuery } from "./limits";
import { picked, type Source } from "./sources";

function Limits() {
  const { t } = useTranslation();
  const { data } = useQuery(limitsQuery);
  return <p className="min-h-7 px-2 py-1.5 text-faint text-xs">{data && t("uploads.limits", data)}</p>;
}

export function AttachMenu({ onPick }: { onPick: (sources: Source[]) => void }) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  const pick = (folder: boolean) => {
    input.current?.toggleAttribute("webkitdirectory", folder);
    input.current?.click();
  };
  return (
    <>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={(event) => {
          onPick(picked([...(event.target.files ?? [])]));
          event.target.value = "";
        }}
      />
      <Menu trigger={<IconButton icon={Paperclip} label={t("uploads.attach")} />}>
        <MenuItem
          icon={Files}
          label={t("uploads.pickFiles")}
          detail={t("uploads.pickFilesDetail")}
          onSelect={() => pick(false)}
        />
        <MenuItem
          icon={FolderUp}
          label={t("uploads.pickFolder")}
          detail={t("uploads.pickFolderDetail")}
          onSelect={() => pick(true)}
        />
        <MenuSeparator />
        <Limits />
      </Menu>
    </>
  );
}
