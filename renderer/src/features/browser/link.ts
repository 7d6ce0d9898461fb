import { type RefObject, useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { socket } from "../../api/connection";
import { Refusal } from "../../api/refusal";
import type { LiveView } from "../../api/socket";
import type { Schemas } from "../../api/types";

/** These shapes are those of protocol/browser.py. */
export interface State {
  tabs: { title: string; address: string }[];
  current: number;
  loading: boolean;
  can_go_back: boolean;
  can_go_forward: boolean;
  held: boolean;
  dialog: { kind: string; message: string; default: string } | null;
}

interface Picture {
  data: string;
  width: number;
  height: number;
}

interface Output {
  state: State | null;
  picture: Picture | null;
  copied: string | null;
  problem: Schemas["Words"] | null;
}

export type Send = (type: string, details?: object) => void;

/** The canvas takes the page's own size, which is how a point on it is scaled back. */
async function paint(canvas: HTMLCanvasElement, { data, width, height }: Picture): Promise<void> {
  const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
}

/** Joins a canvas to the backend's browser. Pictures come only while its parent, the room, is on show. */
export function useLink(
  conversation: string | undefined,
  active: boolean,
  canvas: RefObject<HTMLCanvasElement | null>,
) {
  const view = useRef<LiveView>(null);
  const [state, setState] = useState<State>();
  const [problem, setProblem] = useState<Error | null>(null);
  const [ending, setEnding] = useState<Error | null>(null);
  const send = useCallback<Send>((type, details) => view.current?.send({ action: { type, ...details } }), []);
  const watch = useEffectEvent(() => {
    const room = active && !document.hidden ? canvas.current?.parentElement : null;
    send("watch", { width: room?.clientWidth ?? 0, height: room?.clientHeight ?? 0 });
  });

  useEffect(() => {
    if (ending) return;
    let greeted = false;
    const opened = socket.live<Output>(
      "browser",
      { conversation },
      {
        onRestart() {
          greeted = false;
        },
        onData({ state, picture, copied, problem }) {
          if (!greeted) watch();
          greeted = true;
          if (state) setState(state);
          if (problem) setProblem(new Refusal(problem));
          if (copied) navigator.clipboard?.writeText(copied).catch(setProblem);
          if (!picture || !canvas.current) return;
          const drawn = () => send("drawn");
          paint(canvas.current, picture).then(drawn, drawn);
        },
        onEnd: setEnding,
      },
    );
    view.current = opened;
    return opened.close;
  }, [conversation, canvas, send, ending]);

  useEffect(() => {
    watch();
    if (!active) return;
    const look = () => watch();
    const observer = new ResizeObserver(look);
    if (canvas.current?.parentElement) observer.observe(canvas.current.parentElement);
    document.addEventListener("visibilitychange", look);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", look);
    };
  }, [active, canvas]);

  function dismiss() {
    setProblem(null);
    setEnding(null);
  }
  return { state, send, problem: ending ?? problem, ended: ending !== null, dismiss };
}
