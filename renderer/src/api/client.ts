import createClient from "openapi-fetch";
import { inBothLanguages } from "../locales/words";
import { Refusal, unreachable } from "./refusal";
import type { paths } from "./schema.gen";
import type { Schemas } from "./types";

export const api = createClient<paths>();

api.use({
  async onResponse({ response }) {
    if (response.ok) return;
    const { status } = response;
    const body: Partial<Schemas["Failure"]> | null = await response.json().catch(() => null);
    throw new Refusal(
      body?.problem ?? inBothLanguages((t) => t("connection.unexpected", { status })),
      status,
    );
  },
  onError: unreachable,
});

/** Every failure has been thrown as a `Refusal` by now, so what is left is the body. */
export async function body<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  return (await call).data as Data;
}

export function fileUrl(conversation: string, file: string): string {
  return `/api/conversations/${encodeURIComponent(conversation)}/files/${encodeURIComponent(file)}`;
}
