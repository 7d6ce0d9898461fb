import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { put, shown } from "./previews.ts";

/** Writes a plugin whose page runs `script` with the SDK as `deskhand`, and gives its folder. */
export function writePlugin(
  parent: string,
  manifest: { id: string } & Record<string, unknown>,
  script: string,
) {
  const folder = join(parent, "plugins", manifest.id);
  put(folder, {
    "plugin.json": JSON.stringify({ version: "1.0.0", entry: "index.html", ...manifest }),
    "index.html": `<!doctype html><title>Test</title><output></output><script type="module" src="main.js"></script>`,
    "main.js": `import { connect } from "deskhand";
      const deskhand = await connect();
      const say = (text) => document.querySelector("output").textContent = text;
      const button = (textContent, onclick) => document.body.append(Object.assign(document.createElement("button"), { textContent, onclick }));
      ${script}`,
  });
  return folder;
}

export async function install(page: Page, source: string): Promise<void> {
  const state = await page.evaluate(async (source) => {
    const headers = { "content-type": "application/json" };
    const post = async (path: string, body: object) =>
      (await fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
    return (await post("/api/plugins", await post("/api/plugins/preview", { source }))).state;
  }, source);
  expect(state).toBe("on");
}

export async function openPlugin(page: Page, name: string) {
  await expect(page.getByRole("article")).toBeVisible();
  if (!(await page.getByRole("button", { name: "New tab" }).isVisible()))
    await page.keyboard.press("ControlOrMeta+Shift+E");
  await page.getByRole("button", { name: "New tab" }).click();
  await page.getByRole("menuitem", { name }).click();
  await expect(page.getByRole("tab", { name, selected: true })).toBeVisible();
  return shown(page).frameLocator("iframe");
}

async function listen() {
  const heard: string[] = [];
  const web = createServer((_, response) => response.end("hello"));
  web.on("connection", () => heard.push("connection")).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => heard.push("datagram")).bind(0, "127.0.0.1");
  await Promise.all([once(web, "listening"), once(udp, "listening")]);
  const close = () => {
    web.close().closeAllConnections();
    udp.close();
  };
  return { heard, host: `127.0.0.1:${(web.address() as AddressInfo).port}`, udp: udp.address().port, close };
}

/** One plugin uses what it was granted. Another, granted nothing, tries each way to the same and to Deskhand. */
export async function expectConfinedPlugins(page: Page, scratch: string, start: () => Promise<void>) {
  const [granted, other] = await Promise.all([listen(), listen()]);
  const site = `http://${other.host}`;
  const keeper = writePlugin(
    scratch,
    { id: "keeper", permissions: ["files.write", `network:${granted.host}`] },
    `await deskhand.storage.set("note", "keeper's own");
    const { outcome } = await deskhand.files.write("kept.txt", "kept");
    say([await deskhand.storage.get("note"), outcome, (await deskhand.fetch("http://${granted.host}/")).text].join(" | "));
    deskhand.onSettings(() => say("fooled"));`,
  );
  const servers = [
    { urls: `stun:127.0.0.1:${other.udp}` },
    { urls: `turn:${other.host}?transport=tcp`, username: "a", credential: "b" },
  ];
  const nosy = writePlugin(
    scratch,
    { id: "nosy" },
    `const some = (value) => { if (!value) throw new Error() };
    const load = (src) => Object.assign(new Image(), { src }).decode();
    const ways = {
      cookie: () => document.cookie,
      localStorage: () => localStorage.length,
      bridge: () => some(window.deskhand),
      parentBridge: () => parent.deskhand,
      node: () => process.env,
      sibling: () => parent.frames[0].document.title,
      api: () => fetch("/api/conversations", { credentials: "include", mode: "no-cors" }),
      ownSocket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://" + location.host + "/ws"), { onopen, onerror })),
      otherFiles: () => import("../keeper/main.js"),
      otherStorage: async () => some(await deskhand.storage.get("note")),
      read: () => deskhand.files.read("kept.txt"),
      write: () => deskhand.files.write("kept.txt", "lost"),
      tool: () => deskhand.tools.call("glob", { pattern: "*" }),
      model: () => deskhand.model.ask("Hello"),
      send: () => deskhand.messages.send("Hello"),
      compose: () => deskhand.composer.insert("Hello"),
      relayedFetch: () => deskhand.fetch("${site}/"),
      fetch: () => fetch("${site}/fetch", { mode: "no-cors" }),
      picture: () => load("${site}/a.png"),
      socket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${other.host}/"), { onopen, onerror })),
      popup: () => open("${site}/popup").closed,
      top: () => { top.location = "${site}/top" },
      otherName: () => new Promise((worked, failed) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => data.id === "1" && (data.result ? worked() : failed());
        parent.postMessage("deskhand", "*", [port2]);
        port1.postMessage({ id: "1", plugin: "keeper", method: "storage.get", arguments: { key: "note" } });
      }),
    };
    try {
      window.peer = new RTCPeerConnection({ iceServers: ${JSON.stringify(servers)} });
      peer.createDataChannel("a");
      await peer.setLocalDescription();
    } catch {}
    navigator.sendBeacon("${site}/beacon");
    document.body.insertAdjacentHTML("beforeend", '<form action="${site}/form"></form><link rel="preconnect" href="${site}">');
    document.forms[0].submit();
    parent.frames[0].postMessage({ kind: "settings", settings: {} }, "*");
    const worked = [];
    for (const name in ways) try { await ways[name](); worked.push(name) } catch {}
    button("Leave", () => { location = "${site}/away" });
    say(Object.keys(ways).length + " tried, worked: [" + worked + "]");`,
  );
  try {
    await install(page, keeper);
    await install(page, nosy);
    await start();
    const kept = "keeper's own | ok | hello";
    await expect((await openPlugin(page, "keeper")).locator("output")).toHaveText(kept);
    const frame = await openPlugin(page, "nosy");
    await expect(frame.locator("output")).toHaveText("23 tried, worked: []");
    await frame.getByRole("button", { name: "Leave" }).click({ noWaitAfter: true });

    await page.getByRole("tab", { name: "keeper" }).click();
    await expect(shown(page).frameLocator("iframe").locator("output")).toHaveText(kept);
    const folder = await page.evaluate(
      async () => (await (await fetch("/api/conversations")).json())[0].workspace,
    );
    expect(readFileSync(join(folder, "kept.txt"), "utf8")).toBe("kept");
    await expect(page.getByRole("textbox", { name: "Message" })).toHaveValue("");
    expect(page.context().pages()).toHaveLength(1);
    expect([granted.heard, other.heard]).toEqual([["connection"], []]);
  } finally {
    granted.close();
    other.close();
  }
}
