// Until `settled` ends it, notes when the last timer of up to `most` ms that an event's handler set is due.
// A search box that waits for the typing to stop gives no other sign that more is coming.
// biome-ignore lint/correctness/noUnusedVariables: the browser calls it
function watch(most) {
  const key = Symbol.for("timers");
  window[key]?.();
  const plain = window.setTimeout;
  let due = 0;
  const watched = new Proxy(plain, {
    apply(target, self, given) {
      if (window.event && given[1] <= most) due = Math.max(due, performance.now() + Number(given[1]));
      return Reflect.apply(target, self, given);
    },
  });
  window.setTimeout = watched;
  window[key] = () => {
    if (window.setTimeout === watched) window.setTimeout = plain;
    delete window[key];
    return due;
  };
}
