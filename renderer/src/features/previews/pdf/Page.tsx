import { type PDFDocumentProxy, type RenderTask, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type CSSProperties, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";

const MOST_PIXELS = 2 ** 24;

export interface Size {
  width: number;
  height: number;
}

interface Props {
  pdf: PDFDocumentProxy;
  number: number;
  scale: number;
  /** Stands in for its size until it has been read. */
  usual: Size;
}

export function Page({ pdf, number, scale, usual }: Props) {
  const { t } = useTranslation();
  const picture = useRef<HTMLDivElement>(null);
  const words = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(usual);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    let wanted = true;
    let drawing: RenderTask | undefined;
    async function draw() {
      const page = await pdf.getPage(number);
      if (!wanted) return;
      setSize(page.getViewport({ scale: 1 }));
      const viewport = page.getViewport({ scale });
      const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (viewport.width * viewport.height)));
      const fine = page.getViewport({ scale: scale * density });
      const canvas = Object.assign(document.createElement("canvas"), {
        width: fine.width,
        height: fine.height,
        className: "size-full",
      });
      drawing = page.render({ canvas, viewport: fine });
      await drawing.promise;
      page.cleanup();
      if (!wanted) return;
      picture.current?.replaceChildren(canvas);
      const container = Object.assign(document.createElement("div"), { className: "page-text" });
      await new TextLayer({ textContentSource: page.streamTextContent(), container, viewport }).render();
      if (wanted) words.current?.replaceChildren(container);
    }
    draw().catch(() => wanted && setFailed(true));
    return () => {
      wanted = false;
      drawing?.cancel();
    };
  }, [pdf, number, scale]);
  const style = { width: size.width * scale, height: size.height * scale, "--total-scale-factor": scale };
  return (
    <div className="w-max min-w-full px-4 py-2">
      <section
        aria-label={t("preview.page", { number })}
        style={style as CSSProperties}
        className="paper relative mx-auto shadow-card"
      >
        <div ref={picture} className="size-full" />
        <div ref={words} />
        {failed && (
          <p className="absolute inset-x-0 top-0 bg-bad-wash p-2 text-bad text-sm">{t("preview.badPage")}</p>
        )}
      </section>
    </div>
  );
}
