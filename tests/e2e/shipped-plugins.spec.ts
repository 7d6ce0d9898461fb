import { AxeBuilder } from "@axe-core/playwright";
import type { FrameLocator, Page } from "@playwright/test";
import { answer, call, expect, lastRequest, message, send, test } from "./support/browser.ts";
import { openPlugin } from "./support/plugins.ts";

async function turnOn(page: Page, id: string, permissions: string[]) {
  await expect(message(page)).toBeVisible();
  const body = JSON.stringify({ enabled: true, permissions });
  const request = { method: "PATCH", headers: { "content-type": "application/json" }, body };
  const ok = await page.evaluate(async ([id, request]) => (await fetch(`/api/plugins/${id}`, request)).ok, [
    id,
    request,
  ] as const);
  expect(ok).toBe(true);
  await page.reload();
}

/** axe's own fetching of style sheets is off, since a frame's content policy refuses it. */
async function expectAccessible(page: Page, frame: FrameLocator) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(frame.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const axe = new AxeBuilder({ page }).options({ preload: false }).include(["iframe", "body"]);
    const serious = (await axe.analyze()).violations.filter(({ impact }) =>
      /serious|critical/.test(`${impact}`),
    );
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}

const logged = (page: Page) =>
  page.evaluate(async () => {
    const [{ id }] = await (await fetch("/api/conversations")).json();
    return (await fetch(`/api/conversations/${id}/events`)).text();
  });

test("the board follows the agent, and the agent hears what was changed on it", async ({ page, open }) => {
  const { model } = await open([
    call("todo", { items: ["Read <b>it</b>", "Write"] }),
    { text: "Planned." },
    call("todo", { items: [{ text: "Ship", status: "done" }] }),
    { text: "Shipped." },
  ]);
  await turnOn(page, "todo-board", ["todo.read", "todo.write", "composer"]);
  await send(page, "Plan");
  await expect(answer(page)).toContainText("Planned.");
  const board = await openPlugin(page, "Todo board");
  const column = (name: string) => board.getByRole("region", { name });
  const cards = (name: string) => column(name).getByRole("listitem");
  const card = (name: string) => board.getByRole("listitem", { name });
  await expect(cards("To do")).toHaveText(["Read <b>it</b>", "Write"]);

  await card("Read").dragTo(column("Done"));
  await card("Write").press("Shift+ArrowRight");
  await page.keyboard.press("Enter");
  await board.getByLabel("Card text").fill("Write well");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Delete");
  await board.getByRole("button", { name: "Undo" }).click();
  await board.getByLabel("Add a card").fill("Ship");
  await page.keyboard.press("Enter");
  await expect(cards("Done")).toHaveText(["Read <b>it</b>"]);
  await expect(cards("In progress")).toHaveText(["Write well"]);
  await expectAccessible(page, board);

  await expect.poll(() => logged(page)).toContain("Ship");
  await card("Ship").press("m");
  await expect(message(page)).toHaveValue("Ship");
  await message(page).press("Enter");
  await expect(board.getByRole("listitem")).toHaveText(["Ship"]);
  await expect(cards("Done")).toHaveText(["Ship"]);
  expect(await lastRequest(model)).toContain("[active] Write well");
});

test("a CSV file is charted, and the choice is remembered", async ({ page, open }) => {
  const content = "Report\n\nRegion;Kind;Sales\n<i>North</i>;a;1.200,5\nSouth;a;3\nSouth;b;4\nSouth;b;6\n";
  await open([call("write_file", { path: "sales.csv", content }), { text: "Saved." }]);
  await turnOn(page, "csv-charts", ["files.read", "composer"]);
  await send(page, "Save");
  await expect(answer(page)).toContainText("Saved.");
  const charts = await openPlugin(page, "CSV charts");
  await charts.getByRole("group", { name: "Sum of Sales by Region" }).hover({ position: { x: 60, y: 60 } });
  const values = charts.getByRole("group").getByRole("status");
  await expect(values).toHaveText("<i>North</i>Sales1,200.5");

  await charts.getByRole("combobox", { name: "Series" }).selectOption("Kind");
  await charts.getByRole("combobox", { name: "Aggregate" }).selectOption("Average");
  const chart = charts.getByRole("group", { name: "Average of Sales by Region and Kind" });
  await expect(chart).toBeVisible();
  await page.mouse.move(0, 0);
  await page.reload();
  await chart.press("End");
  await expect(values).toHaveText("Southa3b5");
  await expectAccessible(page, charts);
  await charts.getByRole("button", { name: "Ask the agent" }).click();
  await expect(message(page)).toHaveValue(/sales\.csv.*Average of Sales by Region and Kind/);
});
