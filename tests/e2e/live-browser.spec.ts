import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { answer, button, call, expect, expectAccessible, message, send, test } from "./support/browser.ts";
import { test as desktop, send as sendOnDesktop } from "./support/desktop.ts";

const FORM = `<title>Sign in</title><meta charset=utf-8><form method=post style="position: fixed; right: 0; bottom: 0">
  <input name=secret type=password aria-label=Password style="width: 90px; height: 40px; display: block">
  <input name=name aria-label=Name style="width: 90px; height: 40px; display: block"><button hidden></button></form>`;

async function site() {
  const posted: Record<string, string>[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (body) posted.push(Object.fromEntries(new URLSearchParams(body)));
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(body ? "<title>Orders</title>3 orders" : FORM);
  });
  await new Promise<void>((listening) => server.unref().listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const replies = [
    call("browser_open", { url }),
    call("browser_hand_over", { reason: "Please sign in to the shop." }),
    { text: "You have 3 orders." },
  ];
  return { posted, replies };
}

const card = (page: Page) => page.getByRole("region", { name: "Your turn in the browser" });
const picture = (page: Page) => page.getByRole("img", { name: "The page, live" });

async function awaitHandOver(page: Page) {
  await page.getByRole("button", { name: /^Allow (once|for)/ }).click();
  await message(page).focus();
  await expect(card(page)).toBeVisible({ timeout: 60_000 });
  await expect(picture(page)).toHaveAttribute("width", "1280");
  await expect(message(page)).toBeFocused();
}

async function signIn(page: Page, paste: () => Promise<unknown>) {
  await card(page).getByRole("button", { name: "Take over" }).click();
  await expect(button(page, "Hand back")).toBeVisible();
  const fillsThePanel = ({ width, height, parentElement: room }: HTMLCanvasElement) =>
    width === room?.clientWidth && height === room.clientHeight;
  await expect.poll(() => picture(page).evaluate(fillsThePanel)).toBe(true);
  const { width = 0, height = 0 } = (await picture(page).boundingBox()) ?? {};
  await picture(page).click({ position: { x: width - 40, y: height - 80 } });
  await page.keyboard.type("wrong");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("Pa55 ");
  await paste();
  await page.keyboard.press("Tab");
  const method = await page.context().newCDPSession(page);
  for (const text of ["z", "zhang"])
    await method.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await method.send("Input.insertText", { text: "张三" });
  for (const key of ["Escape", "Enter"]) await page.keyboard.press(key);
  await expect(button(page, "Orders")).toBeVisible();
}

test("the user signs in at a hand-over, with an input method, and hands back", async ({ page, open }) => {
  const { posted, replies } = await site();
  const { model } = await open(replies);
  await send(page, "Count my orders");
  await awaitHandOver(page);
  await expectAccessible(page);
  await signIn(page, () => page.keyboard.insertText("word"));
  await button(page, "Hand back").click();
  await expect(answer(page)).toContainText("You have 3 orders.");
  expect(posted).toEqual([{ secret: "Pa55 word", name: "张三" }]);
  expect(JSON.stringify(await model.requests())).not.toMatch(/Pa55|张三/);
});

desktop("on the desktop too, with a pasted password", async ({ chromium: _, mockModel, openApp }) => {
  const { posted, replies } = await site();
  const { app, page } = await openApp((await mockModel(replies)).env);
  await app.evaluate(({ clipboard }) => clipboard.writeText("word"));
  await sendOnDesktop(page, "Count my orders");
  await awaitHandOver(page);
  await signIn(page, () => page.keyboard.press("Control+v"));
  await button(page, "Done").click();
  await expect(answer(page)).toContainText("You have 3 orders.");
  await expect(page.getByText("Deskhand has the browser.")).toBeVisible();
  expect(posted).toEqual([{ secret: "Pa55 word", name: "张三" }]);
});
