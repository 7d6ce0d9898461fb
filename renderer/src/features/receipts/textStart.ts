export const PREVIEW_LENGTH = 30_000;

/** The start of a file, which may be far too large to fetch whole. Null if it is not UTF-8 text. */
export async function textStart(
  stream: ReadableStream<Uint8Array>,
): Promise<{ text: string; cut: boolean } | null> {
  const reader = stream.getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  while (text.length <= PREVIEW_LENGTH) {
    const { done, value } = await reader.read();
    try {
      text += decoder.decode(value, { stream: !done });
    } catch {
      await reader.cancel();
      return null;
    }
    if (done) break;
  }
  await reader.cancel();
  return text.includes("\0")
    ? null
    : { text: text.slice(0, PREVIEW_LENGTH), cut: text.length > PREVIEW_LENGTH };
}
