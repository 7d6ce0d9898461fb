import { expect, test } from "vitest";
import { PREVIEW_LENGTH, textStart } from "./textStart";

function streamOf(...chunks: Uint8Array[]) {
  return new ReadableStream<Uint8Array>({
    start(stream) {
      for (const chunk of chunks) stream.enqueue(chunk);
      stream.close();
    },
  });
}

test("a character that is split between chunks is read whole", async () => {
  const bytes = new TextEncoder().encode("季度");
  expect(await textStart(streamOf(bytes.slice(0, 4), bytes.slice(4)))).toEqual({ text: "季度", cut: false });
});

test.each([[[0x50, 0x4b, 0]], [[0xff, 0xd8]]])("the bytes %j are not text", async (bytes) => {
  expect(await textStart(streamOf(new Uint8Array(bytes)))).toBeNull();
});

test("only the start of an endless file is read", async () => {
  const endless = new ReadableStream<Uint8Array>({
    pull: (stream) => stream.enqueue(new Uint8Array(999).fill(97)),
  });
  expect(await textStart(endless)).toEqual({ text: "a".repeat(PREVIEW_LENGTH), cut: true });
});
