const LEAST_PIXELS = 5;

/**
 * Follows the pointer from a press on a card. `end` gets the column and the card to go before, if it was dropped.
 * @param {PointerEvent} press
 * @param {HTMLElement} card
 * @param {(column?: HTMLElement, before?: HTMLElement) => void} end
 */
export function drag(press, card, end) {
  const over = new AbortController();
  /** @type {HTMLElement | undefined} */
  let column;
  /** @type {HTMLElement | undefined} */
  let before;

  /** @param {PointerEvent} event */
  function move({ clientX: x, clientY: y, pageX, pageY }) {
    const [right, down] = [pageX - press.pageX, pageY - press.pageY];
    if (!card.classList.contains("dragged") && Math.hypot(right, down) < LEAST_PIXELS) return;
    card.classList.add("dragged");
    card.style.translate = `${right}px ${down}px`;
    unmark();
    column = [...document.querySelectorAll("section")].find((section) => {
      const box = section.getBoundingClientRect();
      return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    });
    before = [...(column?.querySelectorAll("li") ?? [])].find((other) => {
      const box = other.getBoundingClientRect();
      return other !== card && y < box.top + box.height / 2;
    });
    column?.classList.add("target");
    before?.classList.add("target");
  }

  function unmark() {
    for (const marked of [column, before]) marked?.classList.remove("target");
  }

  /** @param {boolean} dropped */
  function finish(dropped) {
    over.abort();
    unmark();
    card.classList.remove("dragged");
    card.style.translate = "";
    end(dropped ? column : undefined, before);
  }

  const { signal } = over;
  card.setPointerCapture(press.pointerId);
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => finish(true), { signal });
  addEventListener("pointercancel", () => finish(false), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(false), { signal });
}
