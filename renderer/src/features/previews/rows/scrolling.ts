import { type KeyboardEvent, useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useBoxSize } from "../boxSize";

/** Browsers cap an element's height, at 11 million pixels on the densest screens. */
const TALLEST = 8_000_000;

/** Scrolls rows of one height, however many: past the cap, a pixel of the scroll bar stands for several. */
export function useScrolling(rows: number, rowHeight: number) {
  const box = useRef<HTMLDivElement>(null);
  const { height: view } = useBoxSize(box);
  const [wanted, setTop] = useState(0);
  const placed = useRef(0);
  const height = Math.min(rows * rowHeight, TALLEST);
  const most = Math.max(0, rows * rowHeight - view);
  const scale = rows * rowHeight > TALLEST ? most / (height - view) : 1;
  const top = Math.max(0, Math.min(wanted, most));

  useLayoutEffect(() => {
    const element = box.current;
    if (!element || Math.abs(top / scale - placed.current) < 1) return;
    element.scrollTop = top / scale;
    placed.current = element.scrollTop;
  }, [top, scale]);

  // Left to the browser, a turn of the wheel would be scaled too, and skip rows.
  useEffect(() => {
    const element = box.current;
    if (!element || scale === 1) return;
    const turn = (event: WheelEvent) => {
      if (event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
      event.preventDefault();
      setTop((before) => Math.max(0, Math.min(before, most)) + event.deltaY);
    };
    element.addEventListener("wheel", turn, { passive: false });
    return () => element.removeEventListener("wheel", turn);
  }, [scale, most]);

  function onScroll(): void {
    const now = box.current?.scrollTop ?? 0;
    if (now === placed.current) return;
    placed.current = now;
    setTop(now * scale);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const page = view - 2 * rowHeight;
    const moves = {
      ArrowUp: -rowHeight,
      ArrowDown: rowHeight,
      PageUp: -page,
      PageDown: page,
      Home: -most,
      End: Number.POSITIVE_INFINITY,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    setTop(top + moves[event.key as keyof typeof moves]);
  }

  const show = useCallback(
    (row: number) => setTop(row * rowHeight - (box.current?.clientHeight ?? 0) / 3),
    [rowHeight],
  );
  const first = Math.floor(top / rowHeight);
  return {
    box: { ref: box, onScroll, onKeyDown },
    height,
    view,
    first,
    count: Math.ceil(view / rowHeight) + 1,
    /** How much of the first row is above the top. */
    hidden: top - first * rowHeight,
    show,
  };
}
