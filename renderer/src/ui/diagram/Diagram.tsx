import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { useTranslation } from "react-i18next";
import { Caution } from "../Caution";
import { CodeBlock } from "../CodeBlock";
import { Loading } from "../Loading";
import { draw } from "./drawing";

const SYSTEM_DARK = "(prefers-color-scheme: dark)";

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme === "dark" || (theme !== "light" && matchMedia(SYSTEM_DARK).matches);
}

function watchTheme(changed: () => void): () => void {
  const [system, chosen] = [matchMedia(SYSTEM_DARK), new MutationObserver(changed)];
  system.addEventListener("change", changed);
  chosen.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    system.removeEventListener("change", changed);
    chosen.disconnect();
  };
}

/** The drawing is only a picture even inside its frame, so that its links and styles reach nothing. */
function page(svg: string, dark: boolean): string {
  const picture = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return `<!doctype html><html style="color-scheme:${dark ? "dark" : "light"};overflow:hidden"><img alt="" src="${picture}" style="position:fixed;inset:0;width:100%;height:100%">`;
}

/** Untrusted Mermaid text, drawn in a frame with no scripts and no origin. */
export default function Diagram({ text }: { text: string }) {
  const { t } = useTranslation();
  const dark = useSyncExternalStore(watchTheme, isDark);
  const { data } = useQuery({
    queryKey: ["diagram", text, dark],
    queryFn: () => draw(text, dark),
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPreviousData,
  });
  if (!data) return <Loading />;
  if ("fault" in data) {
    return (
      <div className="flex flex-col gap-2">
        <Caution>
          {t("preview.badDiagram")}
          {data.fault && <span className="whitespace-pre-wrap font-mono text-xs">{data.fault}</span>}
        </Caution>
        <CodeBlock text={text} language="mermaid" />
      </div>
    );
  }
  const [, width = 640, height = 480] = /viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/.exec(data.svg) ?? [];
  return (
    <div role="img" aria-label={`${t("preview.diagram")}: ${text}`}>
      <iframe
        key={data.svg}
        inert
        title={t("preview.diagram")}
        sandbox=""
        srcDoc={page(data.svg, dark)}
        style={{ width: Number(width), aspectRatio: `${width} / ${height}` }}
        className="mx-auto max-w-full"
      />
    </div>
  );
}
