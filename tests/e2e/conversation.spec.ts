import { writeFileSync } from "node:fs";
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
  transcript,
} from "./support/browser.ts";

test("a wait is counted down, and then folds away with the reply that broke off", async ({ page, open }) => {
  await open([
    { text: "Half an answ", cut: true },
    { status: 429, body: { error: { message: "Slow down" } }, headers: { "Retry-After": "5" } },
    { text: "The whole answer." },
  ]);
  await send(page, "Go");
  await expect(page.getByRole("timer")).toHaveText(/[45] s left/);
  await expect(page.getByRole("timer")).toHaveText(/[12] s left/);
  await expect(answer(page)).toContainText("The whole answer.");
  await expect(transcript(page)).not.toContainText(/Half an answ|trying again/);
  await page.getByRole("button", { name: /^Worked/ }).click();
  await expect(page.getByText(/trying again in 5/)).toBeVisible();
  await button(page, "A reply that broke off").click();
  await expect(page.getByText("Half an answ")).toBeVisible();
});

test("compacting from the meter leaves a divider under the whole history", async ({
  page,
  mockModel,
  serve,
}) => {
  const model = await mockModel([{ text: "First. ", repeat: 3000 }, { text: "Second." }]);
  await page.goto((await serve({ env: { ...model.env, DESKHAND_CONTEXT_WINDOW: "32000" } })).signInLink);
  await send(page, "One");
  await expect(answer(page)).toContainText("First.");
  await send(page, "Two");
  await expect(answer(page)).toContainText("Second.");
  await page.getByRole("button", { name: /^Context: \d+% full/ }).click();
  await expect(page.getByText(/of 32,000 tokens/)).toBeVisible();
  await expectAccessible(page);
  await button(page, "Compact now").click();
  await page.getByRole("button", { name: /^Compacted from/ }).click();
  await expect(transcript(page)).toContainText(/First\..*Second\..*A short note/s);
  await expect(page.getByText(/^No files changed/)).toHaveCount(2);
});

test("a message can wait for afterwards, outlasts a stop, and is withdrawn into the composer", async ({
  page,
  open,
}) => {
  const { model } = await open([
    { text: "Thinking on", hang: true },
    { text: "First done." },
    { text: "Next done." },
  ]);
  await send(page, "Go");
  await expect(transcript(page)).toContainText("Thinking on");
  await message(page).fill("Then this");
  await message(page).press("Alt+Enter");
  await expect(message(page)).toBeEmpty();
  await message(page).fill("Perhaps not this");
  await expectAccessible(page);
  await button(page, "Afterwards").click();
  await expect(page.getByText("Queued for afterwards")).toHaveCount(2);
  await button(page, "Stop").click();
  await button(page, "Withdraw").last().click();
  await expect(message(page)).toHaveValue("Perhaps not this");
  await page.reload();
  await expect(page.getByText("Queued for afterwards")).toHaveCount(1);
  await button(page, "Continue").click();
  await expect(answer(page)).toContainText("Next done.");
  expect(await lastRequest(model)).toMatch(/First done.*Then this/);
  expect(await lastRequest(model)).not.toContain("Perhaps");
});

test("commands complete by keyboard, a path is a message, and a goal is dropped from its card", async ({
  page,
  open,
}) => {
  const { model } = await open([{ text: "A file." }, { text: "On it", hang: true }]);
  await send(page, "/etc/hosts");
  await expect(answer(page)).toContainText("A file.");
  expect(await lastRequest(model)).toContain("/etc/hosts");

  await message(page).fill("/");
  const chosen = page.getByRole("option", { selected: true });
  await expect(page.getByRole("option", { name: /^\/compact/ })).toBeVisible();
  await message(page).press("ArrowDown");
  await expect(chosen).toHaveText((await page.getByRole("option").nth(1).textContent()) ?? "");
  await expectAccessible(page);
  await message(page).press("Escape");
  await expect(chosen).toBeHidden();
  await message(page).pressSequentially("go");
  await message(page).press("Enter");
  await expect(message(page)).toHaveValue("/goal ");
  await message(page).pressSequentially("The tests pass");
  await message(page).press("Enter");

  const card = page.getByRole("region", { name: "Goal" });
  await expect(card).toContainText(/The tests pass.*0 of \d+ rounds/);
  await expectAccessible(page);
  await button(page, "Drop").click();
  await expect(card).toContainText("Goal dropped");
  await button(page, "Stop").click();
  await expect(button(page, "Continue")).toBeVisible();
  await send(page, "Something else");
  await expect(card).toBeHidden();
});

test("a long run opens from its end, and its earlier steps arrive without moving the view", async ({
  page,
  open,
  scratch,
}) => {
  writeFileSync(join(scratch.workspace, "a.txt"), "a");
  const reads = { calls: Array(20).fill({ name: "read_file", arguments: { path: "a.txt" } }) };
  const todo = call("todo", { items: [{ text: "Read it all", status: "active" }] });
  await open([todo, ...Array(40).fill(reads), { text: "Still going", hang: true }]);
  await chooseFolder(page, scratch.workspace);
  await send(page, "Read on");
  await expect(transcript(page)).toContainText("Still going", { timeout: 60_000 });

  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/events?*", (route) => held.then(() => route.continue()));
  await page.reload();
  await expect(page.getByText("Still going")).toBeInViewport();
  await expect(page.getByText("Read it all")).toBeVisible();
  await expect(transcript(page)).toHaveAttribute("aria-busy", "true");

  await transcript(page).hover();
  await page.mouse.wheel(0, -1500);
  await expect(button(page, "Jump to the latest")).toBeVisible();
  await page.waitForFunction(() => localStorage.getItem("deskhand.places")?.includes("row"));
  const row = await page.evaluateHandle(() => document.elementFromPoint(430, 250)?.closest("button"));
  const top = () => row.evaluate((element) => element?.isConnected && element.getBoundingClientRect().top);
  const before = await top();
  expect(before).toBeGreaterThan(0);
  release();
  await expect(transcript(page)).toHaveAttribute("aria-busy", "false");
  await expect.poll(top).toBe(before);

  await transcript(page).evaluate((element) => element.scrollTo(0, 0));
  await expect(button(page, "801 steps so far")).toBeVisible();
  await expect(page.getByText("Loading earlier steps")).toBeHidden();
});
