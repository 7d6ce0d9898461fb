import { useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";

const MOST_AT_ONCE = 200;
const GATHER_MS = 10;

type Mentioned = Schemas["MentionedFile"] | null;
let batch: { id: string; texts: string[]; answers: Promise<Mentioned[]> } | undefined;

/** All that is drawn together is asked about in one request. */
async function ask(id: string, text: string): Promise<Mentioned> {
  if (batch?.id !== id || batch.texts.length >= MOST_AT_ONCE) {
    const texts: string[] = [];
    const answers = new Promise((resolve) => setTimeout(resolve, GATHER_MS)).then(() => {
      if (batch?.texts === texts) batch = undefined;
      return body(
        api.POST("/api/conversations/{id}/tree/mentions", { params: { path: { id } }, body: { texts } }),
      );
    });
    batch = { id, texts, answers };
  }
  const index = batch.texts.push(text) - 1;
  return (await batch.answers)[index] ?? null;
}

/** The file that a text names, if there is one. */
export function useMentioned(conversation: string, text: string): Mentioned | undefined {
  return useQuery({
    queryKey: ["mentioned", conversation, text],
    queryFn: () => ask(conversation, text),
    staleTime: 0,
  }).data;
}
