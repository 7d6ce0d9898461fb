import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { runnerImport } from "vite";
import { defineConfig, type Plugin } from "vitest/config";

/** pdf.js asks by name for the character maps, fonts and decoders that a PDF turns out to need. */
const pdfData: Plugin = {
  name: "pdf-data",
  generateBundle() {
    const library = join(import.meta.dirname, "../node_modules/pdfjs-dist");
    const { version } = JSON.parse(readFileSync(join(library, "package.json"), "utf8"));
    for (const folder of ["cmaps", "standard_fonts", "wasm"]) {
      for (const name of readdirSync(join(library, folder))) {
        const source = readFileSync(join(library, folder, name));
        this.emitFile({ type: "asset", fileName: `assets/pdfjs-${version}/${folder}/${name}`, source });
      }
    }
  },
};

/** Both languages are written side by side, but a page needs only one. */
const texts: Plugin = {
  name: "texts",
  resolveId: (id) => (id.startsWith("texts:") ? `\0${id}` : null),
  async load(id) {
    if (!id.startsWith("\0texts:")) return null;
    const source = join(import.meta.dirname, "src/locales/texts/index.ts");
    const { module, dependencies } = await runnerImport<Record<string, unknown>>(source);
    for (const file of [source, ...dependencies]) this.addWatchFile(file);
    return `export default ${JSON.stringify(module[id.slice("\0texts:".length)])}`;
  },
};

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), tailwindcss(), pdfData, texts],
  worker: { format: "es" },
  build: {
    outDir: "../backend/deskhand/server/web",
    emptyOutDir: true,
    license: { fileName: "THIRD-PARTY-NOTICES.md" },
    // Files come from the same machine, so the budget that matters is the gzipped one.
    chunkSizeWarningLimit: 900,
  },
  test: { include: ["src/**/*.test.{ts,tsx}"] },
});
