import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect, send } from "./support/desktop.ts";
import { environmentOf, familyOf } from "./support/processes.ts";

/** A server that the app has no business with. */
type Bystander = { address: string; connections(): number };

const test = base.extend<{ bystander: Bystander }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  bystander: async ({}, use) => {
    let connections = 0;
    const server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
    server.on("connection", () => connections++);
    await once(server, "listening");
    await use({
      address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
      connections: () => connections,
    });
    server.close().closeAllConnections();
  },
});

const WELCOME = { name: "Welcome to Deskhand" };

test("the page has the bridge, but no Node, no other files and no devices", async ({ openApp }) => {
  const { page } = await openApp();
  await expect(page.getByRole("heading", WELCOME)).toBeVisible();
  const seen = await page.evaluate(async () => ({
    node: ["require", "process", "Buffer", "module"].filter((name) => name in window),
    bridge: Object.keys(window.deskhand ?? {}).sort(),
    outsideFile: (await fetch("/..%2F__init__.py")).status,
    notifications: await Notification.requestPermission(),
    clipboard: await navigator.clipboard.readText().catch((error) => error.name),
  }));
  expect(seen).toEqual({
    node: [],
    bridge: [
      "backend",
      "onBackend",
      "onOrder",
      "pathOf",
      "pickFolder",
      "restartBackend",
      "restoreBackup",
      "reveal",
      "setAppearance",
      "setHabits",
      "standing",
      "updates",
    ],
    outsideFile: 403,
    notifications: "denied",
    clipboard: "NotAllowedError",
  });
});

test("Copy puts an answer on the clipboard", async ({ mockModel, openApp }) => {
  const { app, page } = await openApp((await mockModel([{ text: "Words to copy." }])).env);
  await send(page, "Say something");
  await page.getByRole("button", { name: "Copy answer" }).click();
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe("Words to copy.");
});

test("the page runs no inline script and reaches no other server", async ({ openApp, bystander }) => {
  const { page } = await openApp();
  await expect(page.getByRole("heading", WELCOME)).toBeVisible();
  await page.evaluate(async (address) => {
    const refused: string[] = [];
    Object.assign(window, { refused });
    document.addEventListener("securitypolicyviolation", (event) =>
      refused.push(`${event.effectiveDirective} ${event.blockedURI.split(":")[0]}`),
    );
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    // Playwright's own code is exempt from the policy, so the string is left for a timer to evaluate.
    setTimeout(() => setTimeout("window.ran = true"));
    new Image().src = `http://${address}/picture.png`;
    await fetch(`http://${address}/`).catch(() => null);
    // The policy lets this one through, so it is the request filter that has to stop it.
    await new Promise((closed) => new WebSocket(`ws://${address}/ws`).addEventListener("close", closed));
  }, bystander.address);

  await expect
    .poll(() => page.evaluate("refused.toSorted()"))
    .toEqual(["connect-src http", "img-src http", "script-src eval", "script-src-elem inline"]);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  expect(bystander.connections()).toBe(0);
});

test("web links open outside the app, and other links not at all", async ({ openApp, bystander }) => {
  const { app, page } = await openApp();
  await expect(page.getByRole("heading", WELCOME)).toBeVisible();
  const opened = await app.evaluateHandle(({ shell }) => {
    const links: string[] = [];
    shell.openExternal = async (link) => void links.push(link);
    return links;
  });
  const site = `http://${bystander.address}`;
  await page.evaluate((site) => {
    for (const link of ["some-program://run", "/api/setup", `${site}/popup`, "mailto:me@example.com"])
      open(link);
    location.href = `${site}/away`;
  }, site);

  await expect
    .poll(() => opened.jsonValue())
    .toEqual([`${site}/popup`, "mailto:me@example.com", `${site}/away`]);
  const shown = await app.evaluate(({ webContents }) =>
    webContents.getAllWebContents().map((each) => each.getURL()),
  );
  expect(shown).toEqual(["app://deskhand/"]);
  expect(bystander.connections()).toBe(0);
});

test("the app's own traffic never goes through a proxy", async ({ openApp, bystander }) => {
  const proxy = `http://${bystander.address}`;
  const { page } = await openApp({ http_proxy: proxy, all_proxy: proxy, NODE_USE_ENV_PROXY: "1" });
  await expect(page.getByRole("heading", WELCOME)).toBeVisible();
  expect(bystander.connections()).toBe(0);
});

test("the token is in no URL, command line, page or command's environment", async ({
  mockModel,
  openApp,
}) => {
  const model = await mockModel([
    {
      calls: [{ name: "shell", arguments: { command: 'echo "token=[$DESKHAND_TOKEN]"', unconfined: true } }],
    },
    { text: "Printed." },
  ]);
  const { page, pid, backend } = await openApp(model.env);
  const urls: string[] = [];
  page.on("request", (request) => urls.push(request.url()));
  page.on("websocket", (socket) => urls.push(socket.url()));
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
  await page.reload();
  await send(page, "Print it");
  await page.getByRole("button", { name: "Allow once" }).click();
  await expect(page.getByRole("article")).toContainText("Printed.");

  const token = environmentOf(backend().pid).DESKHAND_TOKEN;
  expect(token.length).toBeGreaterThan(40);
  const socket = urls.find((url) => url.startsWith("ws:")) ?? "";
  expect((await fetch(new URL("/api/setup", socket.replace("ws", "http")))).status).toBe(401);

  const inPage = await page.evaluate(async () => [
    document.documentElement.outerHTML,
    document.cookie,
    { ...localStorage },
    await window.deskhand?.backend(),
  ]);
  const requests = JSON.stringify(await model.requests());
  expect(requests).toContain("token=[]");
  expect(JSON.stringify([urls, familyOf(pid), inPage, requests])).not.toContain(token);
});
