import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Code } from "../../ui/Code";
import { Loaded } from "../../ui/Loaded";
import { DiffLines } from "../../ui/Preview";
import { Scrollable } from "../../ui/Scrollable";
import { diffQuery, type RunName, versionUrl } from "./changes";
import { textStart } from "./textStart";

interface Props {
  of: RunName;
  file: Schemas["ChangedFile"];
}

const PICTURE = /\.(png|jpe?g|gif|webp|avif|bmp)$/i;

function Remark({ text }: { text: string }) {
  return <p className="px-4 py-2 text-faint text-xs">{text}</p>;
}

function NewText({ of: { conversation: id, run }, file: { path } }: Props) {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["text", id, run, path],
    async queryFn() {
      const params = { path: { id }, query: { run, path } };
      const stream = await body(
        api.GET("/api/conversations/{id}/changes/file", { params, parseAs: "stream" }),
      );
      return stream ? textStart(stream) : { text: "", cut: false };
    },
  });
  return (
    <Loaded query={query}>
      {(start) =>
        start?.text ? (
          <>
            <Scrollable className="max-h-80">
              <pre className="wrap-anywhere whitespace-pre-wrap px-4 py-2 text-xs">
                <Code text={start.text} language={/\.(\w+)$/.exec(path)?.[1]} />
              </pre>
            </Scrollable>
            {start.cut && <Remark text={t("receipt.previewCut")} />}
          </>
        ) : (
          <Remark text={t(start ? "receipt.emptyFile" : "receipt.noPreview")} />
        )
      }
    </Loaded>
  );
}

function Difference({ of, file }: Props) {
  const { t } = useTranslation();
  return (
    <Loaded query={useQuery(diffQuery(of, file.path))}>
      {(diff) => (diff?.patch ? <DiffLines diff={diff} /> : <Remark text={t("receipt.noDiff")} />)}
    </Loaded>
  );
}

/** What a new file holds, or how another changed. */
export function FileView({ of, file }: Props) {
  const [broken, setBroken] = useState(false);
  if (file.kind !== "deleted" && PICTURE.test(file.path) && !broken) {
    return (
      <img
        src={versionUrl(of, file.path)}
        alt={file.shown}
        onError={() => setBroken(true)}
        className="mx-auto max-h-80 object-contain p-3"
      />
    );
  }
  return file.kind === "created" ? <NewText of={of} file={file} /> : <Difference of={of} file={file} />;
}
