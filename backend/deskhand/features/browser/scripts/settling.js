// Resolves once the action's timers have run and the document has not changed for `quiet` ms, or after
// `most`. It gives false if the document was still arriving.
// biome-ignore lint/correctness/noUnusedVariables: the browser calls it
function settled(quiet, most) {
  const arrived = document.readyState !== "loading";
  const left = (window[Symbol.for("timers")]?.() ?? 0) - performance.now();
  const timers = left > 0 ? new Promise((resolve) => setTimeout(resolve, Math.ceil(left))) : null;
  const calm = (resolve) => {
    const finish = () => {
      observer.disconnect();
      // An editor without a role would get no reference.
      for (const editor of document.querySelectorAll("[contenteditable]:not([role])"))
        if (editor.isContentEditable) editor.setAttribute("role", "textbox");
      clearTimeout(timer);
      clearTimeout(limit);
      resolve(arrived);
    };
    const observer = new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(finish, quiet);
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    let timer = setTimeout(finish, quiet);
    const limit = setTimeout(finish, most);
  };
  return timers ? timers.then(() => new Promise(calm)) : new Promise(calm);
}
