import { socket } from "../../api/connection";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { inBothLanguages } from "../../locales/words";
import { draftOf, editDraft } from "../conversation/composer/drafts";
import { currentLook, watchLook } from "./look";
import type { Surface } from "./queries";

/** A larger one could take down the socket, which everything else shares. */
const MOST_CHARACTERS = 6_000_000;

type News =
  | { kind: "page"; url: string }
  | { kind: "stopped"; problem: Schemas["Words"] }
  | { kind: "compose"; text: string }
  | { kind: "settings" | "answer" };

export interface Binding {
  plugin: string;
  conversation: string;
  surface: Surface;
}

interface Holder {
  frame(): Window | null | undefined;
  data(): unknown;
  show(page: string | Error): void;
  resize(height: number): void;
  close(): void;
}

/** Carries one frame's calls to the backend, which decides them. Nothing that the frame says changes its binding. */
export function relay(binding: Binding, holder: Holder): () => void {
  const ended = new AbortController();
  let port: MessagePort | undefined;

  function show(page: string | Error): void {
    port?.close();
    port = undefined;
    holder.show(page);
  }

  const view = socket.live<News>("plugin", binding, {
    onData(news) {
      if (news.kind === "page") show(news.url);
      else if (news.kind === "stopped") show(new Refusal(news.problem));
      else if (news.kind === "compose") {
        const typed = draftOf(binding.conversation).text;
        editDraft(binding.conversation, { text: typed.trim() ? `${typed}\n${news.text}` : news.text });
      } else port?.postMessage(news);
    },
    onEnd: (refusal) => refusal && show(refusal),
  });

  function take({ data }: MessageEvent): void {
    if (Number.isFinite(data?.height)) holder.resize(data.height);
    else if (data?.close) holder.close();
    else if (JSON.stringify(data ?? null).length <= MOST_CHARACTERS)
      // A mode chosen between runs is only in the draft. The frame cannot name one.
      view.send({
        id: data?.id,
        method: data?.method,
        arguments: data?.arguments,
        mode: draftOf(binding.conversation).options.mode,
      });
    else port?.postMessage({ id: data.id, problem: inBothLanguages((t) => t("plugins.tooLarge")) });
  }

  function greet({ source, data, ports }: MessageEvent): void {
    if (data !== "deskhand" || !source || source !== holder.frame() || !ports[0]) return;
    port?.close();
    port = ports[0];
    port.onmessage = take;
    port.postMessage({ kind: "place", surface: binding.surface, data: holder.data(), look: currentLook() });
  }

  addEventListener("message", greet, { signal: ended.signal });
  watchLook(() => port?.postMessage({ kind: "look", look: currentLook() }), ended.signal);
  return () => {
    ended.abort();
    port?.close();
    view.close();
  };
}
