import type { ComponentProps } from "react";

/** A scrolling box that the keyboard can reach, which not every browser arranges by itself. */
export function Scrollable({ className = "", ...rest }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: focus is what lets the arrow keys scroll it
  return <div tabIndex={0} className={`overflow-auto -outline-offset-2 ${className}`} {...rest} />;
}
