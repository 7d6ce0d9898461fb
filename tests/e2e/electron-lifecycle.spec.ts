import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { venvProgram } from "../../scripts/steps/paths.mjs";
import { type Desktop, ELECTRON_ARGS, expect, send, test } from "./support/desktop.ts";
import { familyOf, type Process, survivorsOf } from "./support/processes.ts";

const LONG_COMMAND = {
  calls: [{ name: "shell", arguments: { command: "sleep 600; echo late", unconfined: true } }],
};

/** Returns all of the app's processes, once the command is among them. */
async function runLongCommand({ page, pid }: Desktop): Promise<Process[]> {
  await send(page, "Wait a while");
  await page.getByRole("button", { name: "Allow once" }).click();
  await expect.poll(() => familyOf(pid).some(({ command }) => command.includes("sleep 600"))).toBe(true);
  return familyOf(pid);
}

test("a backend that crashes is restarted, and the conversation goes on", async ({ mockModel, openApp }) => {
  const model = await mockModel([{ text: "Before the crash." }, { text: "After the crash." }]);
  const { page, backend } = await openApp(model.env);
  await send(page, "One");
  await expect(page.getByRole("article")).toContainText("Before the crash.");

  const crashed = backend().pid;
  const reconnecting = page.waitForEvent("websocket");
  process.kill(crashed, "SIGKILL");
  await reconnecting;
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  expect(backend().pid).not.toBe(crashed);

  await send(page, "Two");
  await expect(page.getByRole("article")).toContainText(["Before the crash.", "After the crash."]);
});

test("after three failed restarts the log is shown, and the user can try again", async ({
  scratch,
  openApp,
}) => {
  const database = join(scratch.home, "deskhand.db");
  writeFileSync(database, "This is not a database. ".repeat(100));
  const { page } = await openApp();

  await expect(page.getByRole("heading", { name: "Deskhand could not start" })).toBeVisible();
  const log = await page.getByRole("main").innerText();
  expect(log.match(/Cannot open the database/g)).toHaveLength(1 + 3);
  expect(await page.evaluate(async () => (await fetch("/api/setup")).status)).toBe(503);

  rmSync(database);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
});

test("killing the app during a command leaves no process", async ({ mockModel, openApp }) => {
  const desktop = await openApp((await mockModel([LONG_COMMAND])).env);
  const processes = await runLongCommand(desktop);
  process.kill(desktop.pid, "SIGKILL");
  await expect.poll(() => survivorsOf(processes)).toEqual([]);
});

test("quitting during a command leaves no process, and the run goes on at the next start", async ({
  mockModel,
  openApp,
}) => {
  const model = await mockModel([LONG_COMMAND, { text: "Picked up again." }]);
  const desktop = await openApp(model.env);
  const processes = await runLongCommand(desktop);
  await desktop.app.close();
  await expect.poll(() => survivorsOf(processes)).toEqual([]);

  const { page } = await openApp(model.env);
  await page
    .getByRole("region", { name: "Conversations" })
    .getByRole("button", { name: "Wait a while" })
    .click();
  await expect(page.getByText("Picked up again.")).toBeVisible();
});

test("a second launch shows the first one's window and exits", async ({ scratch, electronPath, openApp }) => {
  const { app, page, backend } = await openApp();
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
  const first = backend().pid;
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());

  const second = spawn(electronPath, ELECTRON_ARGS, { env: scratch.env, stdio: "ignore", timeout: 60_000 });
  expect(await once(second, "exit")).toEqual([0, null]);
  await expect
    .poll(() =>
      app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((each) => each.isVisible())),
    )
    .toEqual([true]);
  expect(backend().pid).toBe(first);
});

test("without DESKHAND_HOME, the window's data is in the backend's home folder too", async ({ openApp }) => {
  test.skip(process.platform === "win32", "It would open the real home folder there.");
  const { app, page } = await openApp({ DESKHAND_HOME: "" });
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
  const own = await app.evaluate(({ app }) => app.getPath("userData"));
  expect(existsSync(join(own, "..", "deskhand.db"))).toBe(true);
});

test("a database that cannot be opened is restored from the window", async ({ scratch, openApp }) => {
  const [backup, database] = [join(scratch.root, "backup.zip"), join(scratch.home, "deskhand.db")];
  execFileSync(venvProgram("deskhand"), ["backup", backup], { env: scratch.env, stdio: "ignore" });
  writeFileSync(database, "This is not a database. ".repeat(100));
  const { app, page } = await openApp();
  await app.evaluate(
    ({ dialog }, files) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: files.splice(0, 1) });
    },
    [database, backup],
  );
  await expect(page.getByText("This copy was built locally, so it gets no updates.")).toBeVisible();
  const restore = page.getByRole("button", { name: "Restore from a file…" });
  await restore.click();
  await expect(page.getByRole("alert")).toContainText("is not a Deskhand backup");
  await restore.click();
  await expect(page.getByRole("heading", { name: "Welcome to Deskhand" })).toBeVisible();
});
