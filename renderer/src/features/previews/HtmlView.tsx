import { useQuery } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { IconButton } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { OF_ONE_STAMP, params, type Shown } from "./file";
import { fileName } from "./fileName";
import { Tools } from "./Toolbar";

export function HtmlView({ file }: { file: Shown }) {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["frame", file.conversation, file.path, file.facts.stamp],
    queryFn: () => body(api.POST("/api/conversations/{id}/preview/frame", params(file))),
    ...OF_ONE_STAMP,
  });
  return (
    <>
      <Tools>
        <IconButton icon={RotateCw} label={t("frame.reload")} onClick={() => query.refetch()} />
      </Tools>
      <Loaded query={query}>
        {({ url }) => (
          <iframe
            key={url}
            src={url}
            title={fileName(file.path)}
            sandbox="allow-scripts"
            className="paper min-h-0 w-full flex-1"
          />
        )}
      </Loaded>
      <p className="border-t px-3 py-1 text-faint text-xs">{t("preview.confined")}</p>
    </>
  );
}
