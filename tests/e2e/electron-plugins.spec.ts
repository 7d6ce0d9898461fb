import { expect, send, test } from "./support/desktop.ts";
import { expectConfinedPlugins } from "./support/plugins.ts";

test("a plugin in the desktop app has what it was granted and reaches nothing else", async ({
  openApp,
  mockModel,
  scratch,
}) => {
  const { app, page } = await openApp((await mockModel([{ text: "Done." }])).env);
  const opened = await app.evaluateHandle(({ shell }) => {
    const links: string[] = [];
    shell.openExternal = async (link) => void links.push(link);
    return links;
  });
  await expectConfinedPlugins(page, scratch.root, async () => {
    await send(page, "Hello");
    await expect(page.getByRole("article")).toContainText("Done.");
  });
  expect(await opened.jsonValue()).toEqual([]);
});
