import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_BOTTOM = 24;
const GESTURES = ["wheel", "touchmove", "keydown", "pointerdown"] as const;
const GESTURE_MS = 1000;
const HOLD_MS = 400;

/** Keeps a scroller at its bottom as the content grows, for as long as the reader stays there. */
export function useFollowing(initially: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(initially);
  const held = useRef<number>(undefined);
  const [holding, setHolding] = useState(false);
  const [away, setAway] = useState(!initially);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    // Before the list first measures its view, or it would draw the rows at its top only to drop them.
    if (following.current) box.scrollTop = box.scrollHeight;
    let seen = { top: 0, room: 0 };
    let touchedAt = -Infinity;
    const touch = () => {
      touchedAt = performance.now();
    };
    const look = () => {
      if (held.current !== undefined && !following.current) {
        box.scrollTop = held.current;
        return;
      }
      const now = { top: box.scrollTop, room: box.scrollHeight - box.clientHeight };
      // Shrinking content moves the position up too, and is not the reader's doing.
      const movedUp = now.top < seen.top && now.room - now.top > Math.max(1, seen.room - seen.top);
      const atBottom = now.room - now.top <= NEAR_BOTTOM;
      // Nor is the list's own correction when, as rows arrive, those above prove shorter than it thought.
      const byReader =
        now.room === seen.room || (now.room > seen.room && performance.now() - touchedAt < GESTURE_MS);
      if (movedUp && byReader) following.current = false;
      else if (atBottom && (now.top > seen.top || now.room !== seen.room)) following.current = true;
      seen = now;
      setAway(!following.current && !atBottom);
    };
    const sizes = new ResizeObserver(() => {
      look();
      if (following.current) box.scrollTop = box.scrollHeight;
      seen.top = box.scrollTop;
    });
    sizes.observe(box);
    sizes.observe(content.current);
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    box.addEventListener("scroll", look, options);
    for (const gesture of GESTURES) box.addEventListener(gesture, touch, options);
    return () => {
      sizes.disconnect();
      listening.abort();
    };
  }, []);

  const follow = useCallback(() => {
    following.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);
  const release = useCallback(() => {
    following.current = false;
  }, []);
  /** Keeps a reader's place while what they read is replaced by a row that is not measured yet. */
  const hold = useCallback(() => {
    const [box, inner] = [scroller.current, content.current];
    if (following.current || held.current !== undefined || !box || !inner) return;
    held.current = box.scrollTop;
    setHolding(true);
    inner.style.minHeight = `${inner.offsetHeight}px`;
    setTimeout(() => {
      held.current = undefined;
      inner.style.minHeight = "";
      // The list believes that its own correction stood, until it sees the position change.
      box.scrollTop -= 1;
      requestAnimationFrame(() => setHolding(false));
    }, HOLD_MS);
  }, []);
  return { scroller, content, following, away, follow, release, hold, holding };
}
