import mermaid from "mermaid";

addEventListener(
  "message",
  async ({ data: { text, dark } }: MessageEvent<{ text: string; dark: boolean }>) => {
    try {
      mermaid.initialize({ securityLevel: "strict", theme: dark ? "dark" : "neutral" });
      postMessage({ svg: (await mermaid.render("diagram", text)).svg });
    } catch (error) {
      postMessage({ fault: error instanceof Error ? error.message : String(error) });
    }
  },
);
