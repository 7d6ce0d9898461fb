import { CodeXml, Eye } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import type { PanelTab } from "../../app/panel";
import { Button, DownloadLink } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { Loading } from "../../ui/Loading";
import { legible } from "../workbench/legible";
import { useFacts } from "./facts";
import { bytesUrl, type Shown } from "./file";
import { HtmlView } from "./HtmlView";
import { ImageView } from "./ImageView";
import { MediaView } from "./MediaView";
import { NoPreview } from "./NoPreview";
import { RowsView } from "./rows/RowsView";
import { ToolbarContext } from "./Toolbar";
import { useEdit } from "./text/edits";
import { Saving } from "./text/Saving";
import { TextView } from "./text/TextView";
import "./previews.css";

const PdfView = lazy(() => import("./pdf/PdfView"));

const DRAWN_FROM_TEXT = ["markdown", "html", "diagram", "table"];

function Viewer({
  file,
  tab,
  source,
  active,
}: {
  file: Shown;
  tab: PanelTab;
  source: boolean;
  active: boolean;
}) {
  const { kind, editable } = file.facts;
  if (kind === "image") return <ImageView file={file} />;
  if (kind === "pdf") return <PdfView file={file} />;
  if (kind === "audio" || kind === "video") return <MediaView file={file} active={active} />;
  if (kind === "other") return <NoPreview file={file} />;
  if (kind === "html" && !source) return <HtmlView file={file} />;
  if (kind === "table" && !source) return <RowsView key="table" file={file} tab={tab} table />;
  if (!editable) return <RowsView key="text" file={file} tab={tab} table={false} />;
  return <TextView file={file} tab={tab} drawn={kind !== "text" && !source} />;
}

export default function FileTab({
  conversation,
  tab,
  active,
}: {
  conversation: string;
  tab: PanelTab;
  active: boolean;
}) {
  const { t } = useTranslation();
  const named = { conversation, path: tab.id };
  const query = useFacts(named, active);
  const edited = useEdit(named, Boolean);
  const [toolbar, setToolbar] = useState<HTMLElement | null>(null);
  // A line is a place in the source, so asking for one overrides an earlier choice.
  const [choice, setChoice] = useState({ tab, source: edited || !!tab.line });
  if (choice.tab !== tab) setChoice({ tab, source: choice.source || !!tab.line });
  const { source } = choice;
  const known = query.error ? undefined : query.data;
  // Unsaved edits stay in reach when their file is gone, or is no longer text.
  const facts =
    edited && !known?.editable
      ? { path: tab.id, kind: "text" as const, size: 0, stamp: "", editable: true }
      : known;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-0.5 border-b ps-3 pe-1">
        <span title={legible(tab.id)} className="flex-1 truncate pe-2 text-sm text-soft">
          {legible(tab.name ?? facts?.path ?? tab.id)}
        </span>
        <div ref={setToolbar} className="contents" />
        {facts && DRAWN_FROM_TEXT.includes(facts.kind) && (
          <Button look="quiet" className="shrink-0" onClick={() => setChoice({ tab, source: !source })}>
            {source ? <Eye /> : <CodeXml />}
            {t(source ? "preview.drawn" : "preview.source")}
          </Button>
        )}
        {known && known.kind !== "other" && (
          <DownloadLink href={bytesUrl(named)} download="" label={t("preview.download")} />
        )}
      </div>
      <ToolbarContext value={toolbar}>
        <Suspense fallback={<Loading />}>
          <Loaded query={{ data: facts, error: query.error, refetch: query.refetch }}>
            {(facts) => <Viewer file={{ ...named, facts }} tab={tab} source={source} active={active} />}
          </Loaded>
        </Suspense>
      </ToolbarContext>
      <Saving file={named} tab={tab} />
    </div>
  );
}
