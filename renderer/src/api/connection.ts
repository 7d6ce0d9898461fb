import { create } from "zustand";
import type { BackendState } from "../../../electron/bridge";
import { api } from "./client";
import { desktop } from "./desktop";
import { type ConversationNews, noteConversations, queryClient } from "./queries";
import { Refusal } from "./refusal";
import { Socket } from "./socket";
import type { Schemas } from "./types";

type Connection =
  | { phase: "starting" | "online" | "reconnecting" }
  | { phase: "signed-out"; refusal: Refusal | null }
  | { phase: "failed"; log: string };

export const useConnection = create<Connection>(() => ({ phase: "starting" }));

function become(connection: Connection): void {
  useConnection.setState(connection, true);
}

const GATHER_MS = 16;
const news: ConversationNews = new Map();

/** Removing a project or moving the user folder changes thousands of conversations at once. */
function gather(id: string, summary: Schemas["Conversation"] | null): void {
  if (news.size === 0) {
    setTimeout(() => {
      noteConversations(news);
      news.clear();
    }, GATHER_MS);
  }
  news.set(id, summary);
}

export const socket = new Socket({
  onOpen() {
    const missedChanges = useConnection.getState().phase !== "starting";
    become({ phase: "online" });
    if (missedChanges) void queryClient.invalidateQueries();
  },
  onClose() {
    become({ phase: "reconnecting" });
    if (!desktop) void checkSession(null);
  },
  onConversation: (summary) => gather(summary.id, summary),
  onRemoved: (id) => gather(id, null),
});

/** A refused WebSocket does not say why, so HTTP is asked whether the session is the cause. */
async function checkSession(refusal: Refusal | null): Promise<boolean> {
  try {
    await api.GET("/api/setup");
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) {
      socket.disconnect();
      become({ phase: "signed-out", refusal });
      return false;
    }
  }
  return true;
}

function takeSignInCode(): string | null {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}

async function connectBrowser(): Promise<void> {
  const code = takeSignInCode();
  if (code) {
    try {
      await api.POST("/api/sign-in", { body: { code } });
    } catch (error) {
      // A used link does no harm to someone who is still signed in.
      if (!(await checkSession(error as Refusal))) return;
    }
  }
  socket.connect(`${location.origin.replace(/^http/, "ws")}/ws`);
}

function followBackend(backend: BackendState): void {
  if (backend.status === "ready") {
    socket.connect(backend.socketUrl);
    return;
  }
  socket.disconnect();
  const { phase } = useConnection.getState();
  if (backend.status === "failed") become({ phase: "failed", log: backend.log });
  else become({ phase: phase === "online" || phase === "reconnecting" ? "reconnecting" : "starting" });
}

export function connect(): void {
  if (desktop) {
    desktop.onBackend(followBackend);
    void desktop.backend().then(followBackend);
  } else {
    // Pasting a fresh link into an open tab changes only the hash, and loads nothing.
    addEventListener("hashchange", connectBrowser);
    void connectBrowser();
  }
}
