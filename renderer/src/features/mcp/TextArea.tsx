import type { ComponentProps } from "react";

export function TextArea(props: ComponentProps<"textarea">) {
  return (
    <textarea
      spellCheck={false}
      className="rounded-lg border border-edge bg-raised px-2.5 py-1.5 font-mono text-xs leading-5 focus-visible:-outline-offset-1"
      {...props}
    />
  );
}
