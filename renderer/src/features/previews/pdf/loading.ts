import {
  GlobalWorkerOptions,
  getDocument,
  PDFDataRangeTransport,
  version,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

GlobalWorkerOptions.workerSrc = workerUrl;

/** vite.config.ts puts them there. */
const DATA = new URL(`/assets/pdfjs-${version}/`, location.href).href;

/** Reads only the parts that the shown pages need. pdf.js does so by itself only for HTTP, not in Electron. */
export function loadPdf(url: string, size: number, onFailure: () => void) {
  const range = new PDFDataRangeTransport(size, null);
  range.requestDataRange = async (begin, end) => {
    const response = await fetch(url, { headers: { Range: `bytes=${begin}-${end - 1}` } }).catch(() => null);
    if (response?.ok) range.onDataRange(begin, new Uint8Array(await response.arrayBuffer()));
    else onFailure();
  };
  return getDocument({
    range,
    rangeChunkSize: 2 ** 18,
    disableAutoFetch: true,
    disableStream: true,
    isEvalSupported: false,
    useWorkerFetch: false,
    cMapUrl: `${DATA}cmaps/`,
    standardFontDataUrl: `${DATA}standard_fonts/`,
    wasmUrl: `${DATA}wasm/`,
  });
}
