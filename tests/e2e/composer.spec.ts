import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  answer,
  button,
  call,
  chooseFolder,
  expect,
  expectAccessible,
  lastRequest,
  message,
  send,
  test,
} from "./support/browser.ts";

test("commands work before the first message, and /help lists them with the shortcuts", async ({
  page,
  open,
  scratch,
}) => {
  await open([call("write_file", { path: "a.txt", content: "a" }), { text: "Written." }]);
  await chooseFolder(page, scratch.workspace);
  await message(page).fill("/help");
  await message(page).press("Enter");
  await expect(page.getByRole("dialog")).toContainText(/\/goal.*\/undo.*Shift\+Enter.*Ctrl\+/);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await message(page).fill("/mode");
  await message(page).press("Enter");
  await message(page).pressSequentially("au");
  await message(page).press("Enter");
  await expect(button(page, "Mode: Auto")).toBeVisible();

  await send(page, "Write it");
  await expect(answer(page)).toContainText("Written.");
  await message(page).fill("/undo");
  await message(page).press("Enter");
  await page.getByRole("dialog").getByRole("button", { name: /^Undo/ }).click();
  await expect.poll(() => existsSync(join(scratch.workspace, "a.txt"))).toBe(false);
  await send(page, "/model openai/other");
  await expect(page.getByRole("button", { name: /^Model: other/ })).toBeVisible();
  await send(page, "/new");
  await expect(page.getByRole("heading", { name: "What shall we work on?" })).toBeVisible();
});

test("@ completes a file, and the model is told which", async ({ page, open, scratch }) => {
  mkdirSync(join(scratch.workspace, "docs"));
  writeFileSync(join(scratch.workspace, "docs", "年度 报告.md"), "");
  const { model } = await open([{ text: "Seen." }]);
  await chooseFolder(page, scratch.workspace);
  await message(page).fill("看看@报告");
  await expect(page.getByRole("option")).toHaveText(/年度 报告.md\s*docs\//);
  await expectAccessible(page);
  await message(page).press("Enter");
  await message(page).pressSequentially("for ann@docs");
  await expect(message(page)).toHaveValue('看看@"docs/年度 报告.md" for ann@docs');
  await message(page).press("Enter");
  await expect(answer(page)).toContainText("Seen.");
  expect(await lastRequest(model)).toContain("in the workspace:\\n- docs/年度 报告.md\\n</note>");
});

test("the arrows bring back messages, and Enter sends only when it should", async ({ page, open }) => {
  await open([{ text: "One." }, { text: "Two." }, { text: "Three." }]);
  await send(page, "First");
  await expect(answer(page)).toContainText("One.");
  await send(page, "Second\nline");
  await expect(answer(page)).toContainText("Two.");
  for (const [key, text] of [
    ["Up", "Second\nline"],
    ["Up", "First"],
    ["Up", "First"],
    ["Down", "Second\nline"],
    ["Down", ""],
  ] as const) {
    await message(page).press(`Arrow${key}`);
    await expect(message(page)).toHaveValue(text);
  }

  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  await session.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await session.send("Input.insertText", { text: "你" });
  await page.evaluate(() =>
    localStorage.setItem("deskhand.preferences", '{"state":{"enterSends":false},"version":0}'),
  );
  await page.reload();
  await expect(answer(page)).toContainText("Two.");
  await message(page).press("Enter");
  await message(page).press("ArrowUp");
  await expect(message(page)).toHaveValue("你\n");
  await message(page).press("Shift+Enter");
  await expect(answer(page)).toContainText("Three.");
});
