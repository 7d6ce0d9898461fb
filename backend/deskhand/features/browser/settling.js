// Resolves once the document has not changed for `quiet` ms, or after `most`.
// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it
function settled([quiet, most]) {
  return new Promise((resolve) => {
    const finish = () => {
      observer.disconnect();
      // An editor without a role would get no reference.
      for (const editor of document.querySelectorAll("[contenteditable]:not([role])"))
        if (editor.isContentEditable) editor.setAttribute("role", "textbox");
      clearTimeout(timer);
      clearTimeout(limit);
      resolve();
    };
    const observer = new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(finish, quiet);
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    let timer = setTimeout(finish, quiet);
    const limit = setTimeout(finish, most);
  });
}
