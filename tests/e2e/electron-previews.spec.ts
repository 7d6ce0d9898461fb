import type { Page } from "@playwright/test";
import { expect, send, test } from "./support/desktop.ts";
import { expectConfinedPage, expectRichPreviews } from "./support/previews.ts";

async function startConversation(page: Page): Promise<string> {
  await send(page, "Hello");
  await expect(page.getByRole("article")).toContainText("Done.");
  return page.evaluate(async () => (await (await fetch("/api/conversations")).json())[0].workspace);
}

test("the desktop app shows PDFs and diagrams, and seeks in audio", async ({ openApp, mockModel }) => {
  const { page } = await openApp((await mockModel([{ text: "Done." }])).env);
  await expectRichPreviews(page, await startConversation(page));
});

test("a page in the desktop app runs with its own files and reaches nothing else", async ({
  openApp,
  mockModel,
}) => {
  const { app, page } = await openApp((await mockModel([{ text: "Done." }])).env);
  const opened = await app.evaluateHandle(({ shell }) => {
    const links: string[] = [];
    shell.openExternal = async (link) => void links.push(link);
    return links;
  });
  await expectConfinedPage(page, await startConversation(page));
  expect(await opened.jsonValue()).toEqual([]);
});
