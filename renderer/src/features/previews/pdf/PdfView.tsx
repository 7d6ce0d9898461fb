import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { Input } from "../../../ui/Field";
import { Loading } from "../../../ui/Loading";
import { Scrollable } from "../../../ui/Scrollable";
import { useBoxSize } from "../boxSize";
import { bytesUrl, type Shown } from "../file";
import { NoPreview } from "../NoPreview";
import { Tools } from "../Toolbar";
import { Zoom } from "../Zoom";
import { loadPdf } from "./loading";
import { Page, type Size } from "./Page";

const PIXELS_PER_POINT = 96 / 72;
const MARGINS = 32;

interface Opened {
  pdf: PDFDocumentProxy;
  usual: Size;
}

function Pages({ pdf, usual }: Opened) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const room = useBoxSize(box);
  const [zoom, setZoom] = useState<number | null>(null);
  const [current, setCurrent] = useState(1);
  const [typed, setTyped] = useState<string>();
  const fitting = (room.width - MARGINS) / usual.width / PIXELS_PER_POINT;
  const scale = (zoom ?? fitting) * PIXELS_PER_POINT;
  return (
    <Scrollable ref={box} className="min-h-0 flex-1 bg-sunken [scrollbar-gutter:stable]">
      <Tools>
        <form
          className="me-1 flex items-center gap-1.5 whitespace-nowrap text-faint text-xs"
          onSubmit={(event) => {
            event.preventDefault();
            list.current?.scrollToIndex(Math.min(Number(typed) || current, pdf.numPages) - 1);
            setTyped(undefined);
          }}
        >
          <Input
            aria-label={t("preview.goToPage")}
            inputMode="numeric"
            value={typed ?? current}
            onChange={(event) => setTyped(event.target.value.replace(/\D/g, ""))}
            onBlur={() => setTyped(undefined)}
            className="h-7! w-11! px-1! text-center text-ink"
          />
          / {pdf.numPages}
        </form>
      </Tools>
      <Zoom zoom={zoom} fitting={fitting} onZoom={setZoom} />
      {fitting > 0 && (
        <Virtualizer
          ref={list}
          data={Array.from({ length: pdf.numPages }, (_, index) => index + 1)}
          onScroll={(offset) => setCurrent((list.current?.findItemIndex(offset + MARGINS) ?? 0) + 1)}
        >
          {(number) => <Page key={number} pdf={pdf} number={number} scale={scale} usual={usual} />}
        </Virtualizer>
      )}
    </Scrollable>
  );
}

/** Draws pages and their text only: a PDF's scripts, forms and links are never loaded. */
export default function PdfView({ file }: { file: Shown }) {
  const [state, setState] = useState<Opened | "unreadable" | "locked">();
  const { size, stamp } = file.facts;
  const url = bytesUrl(file, stamp);
  useEffect(() => {
    if (size === 0) return setState("unreadable");
    let wanted = true;
    const fail = (error?: Error) =>
      wanted && setState(error?.name === "PasswordException" ? "locked" : "unreadable");
    const task = loadPdf(url, size, fail);
    task.promise
      .then(async (pdf) => {
        const usual = (await pdf.getPage(1)).getViewport({ scale: 1 });
        if (wanted) setState({ pdf, usual });
      })
      .catch(fail);
    return () => {
      wanted = false;
      void task.destroy();
    };
  }, [url, size]);
  if (!state) return <Loading />;
  return typeof state === "string" ? <NoPreview file={file} why={state} /> : <Pages {...state} />;
}
