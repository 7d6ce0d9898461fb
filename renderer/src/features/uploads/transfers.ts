import { create } from "zustand";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { inBothLanguages } from "../../locales/words";
import { type Attached, draftOf, editDraft } from "../conversation/composer/drafts";
import { limitsQuery } from "./limits";
import type { Source } from "./sources";

/** Each piece is one request, which shows progress and keeps memory flat in Electron's proxy too. */
const PIECE_BYTES = 4 * 2 ** 20;

/** The share of each attachment under way that has arrived. Apart from the drafts, which are saved. */
export const useProgress = create<Record<string, number>>(() => ({}));

const underWay = new Map<string, { cancel: AbortController; done: Promise<void> }>();

function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(work: () => Promise<Result>): Promise<Result> => {
    const next = last.then(work, work);
    last = next;
    return next;
  };
}

// Each is announced beside those before it, and none waits for another's bytes to learn of a limit.
const announcing = oneAtATime();
const sending = oneAtATime();

const of = (id: string) => ({ path: { id } });
const discard = (id: string) => api.DELETE("/api/uploads/{id}", { params: of(id) }).catch(() => {});
const finish = (id: string) => body(api.POST("/api/uploads/{id}/finish", { params: of(id) }));

function amend(draft: string, key: string, changes: Partial<Attached>): void {
  editDraft(draft, { files: draftOf(draft).files.map((f) => (f.key === key ? { ...f, ...changes } : f)) });
}

function fail(draft: string, { key, name }: Attached, error: unknown): void {
  const problem =
    error instanceof Refusal ? error.problem : inBothLanguages((t) => t("uploads.unreadable", { name }));
  amend(draft, key, { problem, upload: undefined });
}

async function announce(draft: string, source: Source, most: number) {
  const { name } = source;
  const listed = await source.list?.(most);
  if (listed?.length === 0) throw new Refusal(inBothLanguages((t) => t("uploads.empty", { name })));
  const blob = new Blob(listed ? listed.map(({ file }) => file) : source.file && [source.file]);
  const files = listed?.map(({ path, file }) => ({ path, size: file.size }));
  const beside = draftOf(draft).files.flatMap(({ upload }) => upload?.id ?? []);
  const upload = await body(api.POST("/api/uploads", { body: { name, size: blob.size, files, beside } }));
  return { upload, blob };
}

async function sendBytes(key: string, id: string, blob: Blob, signal: AbortSignal): Promise<void> {
  for (let offset = 0; offset < blob.size; offset += PIECE_BYTES) {
    signal.throwIfAborted();
    const piece = await blob.slice(offset, offset + PIECE_BYTES).arrayBuffer();
    const params = { ...of(id), query: { offset } };
    const headers = { "Content-Type": "application/octet-stream" };
    await api.PUT("/api/uploads/{id}", { params, headers, body: "", bodySerializer: () => piece });
    useProgress.setState({ [key]: (offset + piece.byteLength) / blob.size });
  }
  signal.throwIfAborted();
}

async function transfer(draft: string, attached: Attached, source: Source, signal: AbortSignal) {
  const { key } = attached;
  let id = "";
  try {
    const limits = await queryClient.fetchQuery(limitsQuery);
    const blob = await announcing(async () => {
      const { upload, blob } = await announce(draft, source, limits.files);
      id = upload.id;
      amend(draft, key, { upload });
      return blob;
    });
    await sending(() => sendBytes(key, id, blob, signal));
    amend(draft, key, { upload: await finish(id), ready: true });
    signal.throwIfAborted();
  } catch (error) {
    fail(draft, attached, error);
    if (id) void discard(id);
  } finally {
    underWay.delete(key);
    useProgress.setState(({ [key]: _, ...others }) => others, true);
  }
}

const newKey = () => Math.random().toString(36).slice(2);

/** They are in the draft at once, so that a message sent straight afterwards waits for them. */
export function attach(draft: string, sources: Source[]): void {
  const added = sources.map((source) => ({ source, attached: { key: newKey(), name: source.name } }));
  for (const { source, attached } of added) {
    const cancel = new AbortController();
    underWay.set(attached.key, { cancel, done: transfer(draft, attached, source, cancel.signal) });
  }
  editDraft(draft, { files: [...draftOf(draft).files, ...added.map(({ attached }) => attached)] });
}

/** Puts what an earlier message had into the draft, without its bytes leaving the backend. */
export async function attachAgain(conversation: string, { file, name }: Schemas["Attachment"]) {
  const copied = await body(api.POST("/api/uploads/copies", { body: { conversation, file } })).then(
    (upload) => ({ upload, ready: true }),
    ({ problem }: Refusal) => ({ problem }),
  );
  editDraft(conversation, { files: [...draftOf(conversation).files, { key: newKey(), name, ...copied }] });
}

export function detach(draft: string, { key, upload }: Attached): void {
  editDraft(draft, { files: draftOf(draft).files.filter((file) => file.key !== key) });
  const transfer = underWay.get(key);
  if (transfer) transfer.cancel.abort();
  else if (upload) void discard(upload.id);
}

/** A saved draft's upload may have been cut off, or cleared away since. Asking keeps it from that. */
export async function confirm(draft: string, attached: Attached): Promise<void> {
  const { key, name, upload, ready } = attached;
  if (underWay.has(key)) return;
  if (upload && ready) {
    await finish(upload.id).catch((error: Refusal) => error.status === 404 && fail(draft, attached, error));
  } else {
    fail(draft, attached, new Refusal(inBothLanguages((t) => t("uploads.cutOff", { name }))));
    if (upload) void discard(upload.id);
  }
}

export async function arrived(files: Attached[]): Promise<void> {
  await Promise.all(files.map(({ key }) => underWay.get(key)?.done));
}
