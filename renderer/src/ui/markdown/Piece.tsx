import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";

const KEPT_HEIGHTS = 500;
const PIXELS_A_CHARACTER = 0.5;
const HEADING = /^#{1,6}\s/;

/** By text, so that an answer keeps its height as its finished form takes the place of the streamed one. */
const heights = new Map<string, number>();
const waiting: (() => void)[] = [];
let drawing = false;

/** One piece a frame, so that keys are served in between. */
function drawNext(): void {
  const draw = waiting.pop();
  drawing = draw !== undefined;
  draw?.();
  if (drawing) requestAnimationFrame(() => setTimeout(drawNext));
}

interface Props {
  text: string;
  /** Holds its place as plain text until it is near the view or its turn has come. */
  later?: boolean;
  /** Is laid out even while it is out of view. */
  exact?: boolean;
  children: ReactNode;
}

/** A part of a long text. Once it has been measured, it costs the browser nothing while out of view. */
export function Piece({ text, later = false, exact = false, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [due, setDue] = useState(false);
  const drawn = due || !later;

  useEffect(() => {
    if (drawn || !box.current) return;
    const draw = () => setDue(true);
    const sight = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && draw());
    sight.observe(box.current);
    waiting.push(draw);
    if (!drawing) {
      drawing = true;
      requestAnimationFrame(() => setTimeout(drawNext));
    }
    return () => {
      sight.disconnect();
      if (waiting.includes(draw)) waiting.splice(waiting.indexOf(draw), 1);
    };
  }, [drawn]);

  useLayoutEffect(() => {
    const element = box.current;
    if (!drawn || exact || !element) return;
    const sizes = new ResizeObserver(([entry]) => {
      const height = entry?.contentRect.height;
      if (!height) return;
      heights.set(text, height);
      if (heights.size > KEPT_HEIGHTS) heights.delete(heights.keys().next().value as string);
      element.style.containIntrinsicBlockSize = `auto ${height}px`;
      element.style.contentVisibility = "auto";
    });
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      element.style.contentVisibility = "";
    };
  }, [drawn, exact, text]);

  const height = drawn ? undefined : (heights.get(text) ?? text.length * PIXELS_A_CHARACTER);
  return (
    <div
      ref={box}
      className={`piece ${drawn ? "" : "plain"} ${HEADING.test(text) ? "headed" : ""}`}
      style={{ height }}
    >
      {drawn ? children : text}
    </div>
  );
}
