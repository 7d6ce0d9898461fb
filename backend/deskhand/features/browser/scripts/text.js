// biome-ignore-all lint/performance/useDomNodeTextContent: only what is shown counts
// The page's text. `innerText` leaves out what web components hold, which follows it.
// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it
function text() {
  const inside = (root) =>
    [...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
      shadowRoot ? [...[...shadowRoot.childNodes].map(shown), ...inside(shadowRoot)] : [],
    );
  const shown = (node) => {
    const isText = node instanceof Text;
    const element = isText ? node.parentNode.host : node;
    return element.checkVisibility?.() ? (isText ? node.data : (node.innerText ?? "")) : "";
  };
  return [document.body?.innerText ?? "", ...inside(document)].join("\n");
}
