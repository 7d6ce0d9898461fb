import { FitAddon } from "@xterm/addon-fit";
import type { Terminal } from "@xterm/xterm";
import { socket } from "../../api/connection";
import type { Refusal } from "../../api/refusal";

/** `TerminalOutput` in protocol/terminal.py. */
interface Output {
  text: string;
  end: number;
  replay: { columns: number; rows: number } | null;
  exit_code: number | null;
}

export type Standing =
  | { phase: "starting" | "running" }
  | { phase: "exited"; code: number }
  | { phase: "ended"; refusal: Refusal | null };

const FULL_RESET = "\x18\x1bc";
const RUNNING: Standing = { phase: "running" };

/** Joins a screen to the backend's terminal, and keeps it the size of its element. */
export function link(
  screen: Terminal,
  names: { conversation: string; id: string },
  onStanding: (standing: Standing) => void,
  signal: AbortSignal,
): void {
  const fitting = new FitAddon();
  screen.loadAddon(fitting);
  fitting.fit();
  const size = () => ({ columns: screen.cols, rows: screen.rows });
  let replays = 0;

  function refit(): void {
    if (replays > 0 || signal.aborted) return;
    fitting.fit();
    view.send({ size: size() });
  }

  function draw({ text, end, replay, exit_code: code }: Output): void {
    if (replay) {
      replays++;
      screen.write(FULL_RESET, () => screen.resize(replay.columns, replay.rows));
    }
    screen.write(text, () => {
      if (replay) {
        replays--;
        refit();
      }
      // What was still being drawn when the connection changed counts from another beginning.
      if (replays === 0) view.send({ drawn: end });
    });
    onStanding(code === null ? RUNNING : { phase: "exited", code });
  }

  const view = socket.live<Output>(
    "terminal",
    { ...names, size: size() },
    { onData: draw, onEnd: (refusal) => onStanding({ phase: "ended", refusal }) },
  );
  screen.onData((text) => {
    // The answers to old queries would be typed into whatever is running now.
    if (replays === 0 || !text.startsWith("\x1b")) view.send({ text });
  });
  const observer = new ResizeObserver(refit);
  if (screen.element?.parentElement) observer.observe(screen.element.parentElement);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    view.close();
  });
}
