// While the user has a page, notes each field that they edit. Gives what those fields hold.
// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it
function edited(held) {
  const key = Symbol.for("deskhand.held");
  window[key] ??= { fields: new Set(), sheet: new CSSStyleSheet() };
  const watch = window[key];
  watch.mark ??= (event) => {
    if (event.inputType) watch.fields.add(event.composedPath()[0]);
  };
  (held ? addEventListener : removeEventListener)("input", watch.mark, true);
  // A native list of options is a window of its own, which the picture of the page leaves out.
  watch.sheet.replaceSync(
    held ? "select:not([multiple]), ::picker(select) { appearance: base-select !important }" : "",
  );
  if (!document.adoptedStyleSheets.includes(watch.sheet)) document.adoptedStyleSheets.push(watch.sheet);
  const values = [...watch.fields].map((field) => String(field.value ?? field.textContent));
  if (!held) watch.fields.clear();
  return values;
}
