import { readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { WEB_APP } from "./locations.ts";

const POLICY = [
  "default-src 'self'",
  // PDFs hold scanned pages in formats that are decoded by WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  // The page loads before there is a port, and outlives it. network.ts narrows this to the exact address.
  "connect-src 'self' ws://127.0.0.1:*/ws",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/** Serves the built renderer from disk, so that the window need not wait for the backend. */
export async function serveWebApp(request: Request): Promise<Response> {
  try {
    const { pathname } = new URL(request.url);
    const file = join(WEB_APP, pathname === "/" ? "index.html" : decodeURIComponent(pathname));
    if (!file.startsWith(WEB_APP + sep)) return new Response(null, { status: 403 });
    return new Response(await readFile(file), {
      headers: {
        "content-type": TYPES[extname(file)] ?? "application/octet-stream",
        "content-security-policy": POLICY,
        "x-content-type-options": "nosniff",
      },
    });
  } catch {
    return new Response(null, { status: 404 });
  }
}
