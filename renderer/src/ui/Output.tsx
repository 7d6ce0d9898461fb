import { Scrollable } from "./Scrollable";
import { terminalText } from "./terminalText";

export function Output({ text, follow = false }: { text: string; follow?: boolean }) {
  // A reversed column keeps its scroll position from the end, so it follows without any script.
  return (
    <Scrollable className={follow ? "flex max-h-44 flex-col-reverse" : "max-h-80"}>
      <pre className="wrap-anywhere whitespace-pre-wrap px-3 py-2 text-soft text-xs">
        {terminalText(text)}
      </pre>
    </Scrollable>
  );
}
