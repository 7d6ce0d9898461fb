// The page's HTML as it is shown: `outerHTML` leaves out what web components hold.
// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it
function flattened(most) {
  // Copies made in a document without a window load nothing and run no constructor.
  const inert = document.implementation.createHTMLDocument();
  const copy = (node, parent) => {
    if (node.localName === "noscript") return;
    const isSlot = node instanceof HTMLSlotElement;
    const given = isSlot ? node.assignedNodes() : [];
    const into = isSlot ? parent : parent.appendChild(inert.importNode(node));
    for (const child of given.length ? given : (node.shadowRoot ?? node).childNodes) copy(child, into);
  };
  inert.documentElement.remove();
  copy(document.documentElement, inert);
  return inert.documentElement.outerHTML.slice(0, most);
}
