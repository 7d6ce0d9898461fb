import { defineConfig, type EnvironmentOptions } from "vite";

// A sandboxed preload can load no other file, so each entry is bundled alone, as CommonJS.
function bundle(name: string): EnvironmentOptions {
  return {
    consumer: "server",
    resolve: { noExternal: true, external: ["electron"] },
    build: {
      outDir: "../dist/electron",
      emptyOutDir: false,
      rolldownOptions: {
        input: `${name}.ts`,
        output: { format: "cjs", entryFileNames: `${name}.cjs`, chunkFileNames: "[name].cjs" },
      },
    },
  };
}

export default defineConfig({
  environments: { main: bundle("main"), preload: bundle("preload") },
  builder: {
    async buildApp(builder) {
      for (const [name, environment] of Object.entries(builder.environments)) {
        if (name !== "client") await builder.build(environment);
      }
    },
  },
});
