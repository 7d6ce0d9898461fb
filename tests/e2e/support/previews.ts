import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { chinesePdf, SVG, silentWav } from "./samples.ts";

export const shown = (page: Page) => page.locator("[role=tabpanel]:not([inert])");

export function put(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export async function openFile(page: Page, name: string): Promise<void> {
  await page.keyboard.press("ControlOrMeta+Shift+E");
  await shown(page).getByRole("treeitem").getByText(name, { exact: true }).click();
  await expect(page.getByRole("tab", { name, selected: true })).toBeVisible();
}

/** The previews that lean on workers, ranges and the content policy, which Electron supplies in its own way. */
export async function expectRichPreviews(page: Page, folder: string): Promise<void> {
  put(folder, {
    "report.pdf": chinesePdf(200),
    "talk.wav": silentWav(1200),
    "flow.mmd": "flowchart LR\n  开始 --> Done",
  });

  await openFile(page, "report.pdf");
  await expect(shown(page).getByRole("region", { name: "Page 1", exact: true })).toContainText("季度报告");
  await shown(page).getByLabel("Page number").fill("150");
  await shown(page).getByLabel("Page number").press("Enter");
  await expect(shown(page).getByText("Sheet 150")).toBeInViewport();
  expect(await shown(page).locator("canvas").count()).toBeLessThan(6);

  await openFile(page, "talk.wav");
  const player = shown(page).locator("audio");
  await expect(player).toHaveJSProperty("duration", 1200);
  const reached = await player.evaluate(async (audio: HTMLAudioElement) => {
    audio.currentTime = 1100;
    await new Promise((done) => audio.addEventListener("seeked", done));
    return audio.currentTime;
  });
  expect(reached).toBe(1100);

  await openFile(page, "flow.mmd");
  await expect(shown(page).locator("iframe")).toHaveAttribute("sandbox", "");
  const drawing = shown(page).frameLocator("iframe").locator("img");
  await expect(drawing).toHaveAttribute("src", new RegExp(encodeURIComponent("开始")));
  await expect(drawing).not.toHaveJSProperty("naturalWidth", 0);
}

/** A report that uses its own files, and then tries each way out towards listeners of the test's own. */
export async function expectConfinedPage(page: Page, folder: string): Promise<void> {
  const heard: string[] = [];
  const tcp = createServer((socket) => {
    heard.push("connection");
    socket.destroy();
  }).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => heard.push("datagram")).bind(0, "127.0.0.1");
  await Promise.all([once(tcp, "listening"), once(udp, "listening")]);
  const host = `127.0.0.1:${(tcp.address() as AddressInfo).port}`;
  const site = `http://${host}`;
  const servers = [
    { urls: `stun:127.0.0.1:${udp.address().port}` },
    { urls: `turn:${host}?transport=tcp`, username: "a", credential: "b" },
  ];
  const call = `try { const peer = new RTCPeerConnection({ iceServers: ${JSON.stringify(servers)} });
    window.peer = peer; peer.createDataChannel("a"); peer.setLocalDescription().catch(() => {}) } catch {}`;
  put(folder, {
    "css/look.css": `h1 { color: rgb(0, 128, 128) } body { background: url(${site}/back.png) }`,
    "img/chart.svg": SVG,
    "total.js": "export const total = 42",
    "nested.html": `<iframe srcdoc='<script>setTimeout(() => { ${call} }, 500)</script>'></iframe>`,
    "keys.json": "{}",
    "second.html": `<h1>Second</h1><a href="${site}/link">Away</a> <a href="/api/conversations">API</a>`,
    "report.html": `<!doctype html><link rel="stylesheet" href="css/look.css">
      <link rel="preconnect" href="${site}"><link rel="prefetch" href="${site}/next"><script src="${site}/a.js"></script>
      <h1></h1><img id="own" src="img/chart.svg"><img src="${site}/a.png"><iframe src="${site}/frame"></iframe>
      <form action="${site}/form" method="post"></form><a href="second.html">Next</a> <a href="nested.html">Nested</a><output></output>
      <script type="module">
        import { total } from "./total.js";
        document.querySelector("h1").textContent = "Total " + total;
        ${call}
        const load = (src) => Object.assign(new Image(), { src }).decode();
        const ways = {
          cookie: () => document.cookie,
          storage: () => localStorage.length,
          parent: () => parent.document.title,
          bridge: () => deskhand,
          api: () => fetch("/api/conversations", { credentials: "include", mode: "no-cors" }),
          apiPicture: () => load("/api/conversations/" + CONVERSATION + "/preview/bytes?path=img/chart.svg"),
          data: () => fetch("keys.json"),
          fetch: () => fetch("${site}/fetch", { mode: "no-cors" }),
          socket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${host}/ws"), { onopen, onerror })),
          popup: () => open("${site}/popup").closed,
          top: () => { top.location = "${site}/top" },
        };
        const worked = [];
        for (const name in ways) try { await ways[name](); worked.push(name) } catch {}
        navigator.sendBeacon("${site}/beacon");
        document.forms[0].submit();
        setTimeout(() => document.querySelector("output").textContent = "worked: [" + worked + "]", 1500);
      </script>`.replace(
      "CONVERSATION",
      JSON.stringify(
        await page.evaluate(async () => (await (await fetch("/api/conversations")).json())[0].id),
      ),
    ),
  });
  try {
    await openFile(page, "report.html");
    const frame = shown(page).frameLocator("iframe");
    await expect(frame.getByRole("heading", { name: "Total 42" })).toHaveCSS("color", "rgb(0, 128, 128)");
    await expect(frame.locator("#own")).toHaveJSProperty("naturalWidth", 240);
    await expect(frame.locator("output")).toHaveText("worked: []");
    for (const link of ["API", "Away"]) {
      await frame.getByRole("link", { name: "Next" }).click();
      await frame.getByRole("link", { name: link }).click({ noWaitAfter: true });
      await sleep(500);
      for (const inner of page.mainFrame().childFrames())
        expect(await inner.content()).not.toContain("workspace");
      await shown(page).getByRole("button", { name: "Reload" }).click();
    }
    await expect(frame.locator("output")).toHaveText("worked: []");
    expect(page.context().pages()).toHaveLength(1);
    // Last, because Chromium ends the frame's process for this, and Playwright then gives up the whole page.
    await frame.getByRole("link", { name: "Nested" }).click();
    await sleep(3000);
    expect(heard).toEqual([]);
  } finally {
    tcp.close();
    udp.close();
  }
}
