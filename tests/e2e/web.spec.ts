import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { button, call, expect, expectAccessible, send, test } from "./support/browser.ts";

test("set up a search engine, then find a page among the receipt's sources", async ({ page, open }) => {
  const site = createServer(({ url }, response) => {
    const results = [{ title: "Otters", url: "https://zoo.example/", content: "They swim." }];
    response.setHeader("Content-Type", "text/html");
    response.end(url === "/otters" ? "<title>&lt;b>Otters</title>They swim." : JSON.stringify({ results }));
  });
  await new Promise<void>((listening) => site.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  try {
    await open([
      call("web_search", { query: "otters" }),
      call("web_fetch", { url: `${address}/otters` }),
      { text: "They swim." },
    ]);
    await button(page, "Settings").click();
    await button(page, "Web").click();
    const search = page.getByRole("region", { name: "Search", exact: true });
    await button(page, "Try Bing earlier").click();
    await expect(search).toContainText("Bing → DuckDuckGo → Yahoo");
    for (const name of ["DuckDuckGo", "Bing", "Yahoo", "Baidu", "360 Search"]) {
      await page.getByRole("checkbox", { name }).uncheck();
    }
    await expect(search).toContainText("No engine is on");
    const key = page.getByRole("form", { name: "Tavily API key" });
    await key.getByLabel("Tavily API key").fill("tvly-of-the-tests");
    await key.getByRole("button", { name: "Save" }).click();
    await expect(key.getByLabel("Tavily API key")).toHaveValue("");
    await key.getByRole("button", { name: "Remove" }).click();
    await expect(search).toContainText("No engine is on");
    await page.getByRole("textbox", { name: "SearXNG address" }).fill(address);
    await page.keyboard.press("Enter");
    await button(page, "Test").click();
    await expect(search.getByRole("status")).toContainText("SearXNG Works: 1 found");
    await expectAccessible(page);

    await page.getByRole("button", { name: "New conversation" }).first().click();
    await send(page, "Do otters swim?");
    await page.getByRole("button", { name: /^Allow/ }).click();
    const source = page.getByRole("region", { name: "Receipt" }).getByRole("link", { name: "<b>Otters" });
    await expect(source).toHaveAttribute("href", `${address}/otters`);
    await expectAccessible(page);
  } finally {
    site.close();
  }
});
