import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { FuseV1Options, getCurrentFuseWire } from "@electron/fuses";
import { findProgram } from "../../scripts/steps/commands.mjs";
import { answer, button, call, lastRequest, send } from "./support/browser.ts";
import { api, expect, test } from "./support/packaged.ts";
import { environmentOf, familyOf } from "./support/processes.ts";
import { finishOnboarding, openSettings } from "./support/settings.ts";

const TASK = "Total the sales and make a workbook";
const WORKBOOK = `
import csv, sys, openpyxl
book = openpyxl.Workbook()
total = sum(int(amount) for _, amount in csv.reader(open("销售 明细.csv", encoding="utf-8")))
book.active.append(["合计", total])
book.save("汇总.xlsx")
print("total", total, "by", sys.executable)
`;

/** A user whose PATH, in a login shell too, holds the system's basic programs and no Python. */
function userWithoutPython(root: string): Record<string, string> {
  const HOME = join(root, "张 三");
  const PATH = join(root, "bin");
  for (const folder of [HOME, PATH]) mkdirSync(folder);
  for (const name of ["bash", "bwrap", "cat", "cp", "env", "nsenter", "sh"]) {
    symlinkSync(String(findProgram(name)), join(PATH, name));
  }
  writeFileSync(join(HOME, ".profile"), `export PATH='${PATH}'\n`);
  return { HOME, PATH, SHELL: join(PATH, "bash"), DESKHAND_HOME: join(HOME, "应用 数据") };
}

test("the installed app starts, passes the sandbox's self-test and does a task", { tag: "@smoke" }, async ({
  packaged,
  launch,
  mockModel,
}) => {
  const model = await mockModel([
    call("python", { code: "print(6 * 7 * 1001)" }),
    { text: "Worked it out." },
  ]);
  const { page } = await launch(packaged, model.env);
  expect(await api(page, "/sandbox")).toMatchObject({ works: true });
  await send(page, "Multiply");
  await expect(answer(page)).toContainText("Worked it out.");
  expect(await lastRequest(model)).toContain("42042");
});

test("with no Python, from a path with spaces and Chinese, it does a job, undoes it and remembers", async ({
  moved,
  launch,
  mockModel,
  scratch,
}) => {
  const model = await mockModel([
    call("write_file", { path: "销售 明细.csv", content: "三月,1200\n四月,34\n" }),
    call("grep", { pattern: "四月" }),
    call("python", { code: WORKBOOK }),
    call("shell", { command: "cp 汇总.xlsx 备份.xlsx", unconfined: true }),
    { text: "The total is in the workbook." },
  ]);
  const user = userWithoutPython(scratch.root);
  const { page, pid, end } = await launch(moved, user);

  await button(page, "Get started").click();
  await page.getByLabel("Address", { exact: true }).fill(model.url);
  await page.getByLabel("API key").fill("sk-entered-in-the-app");
  await page.getByLabel("Model", { exact: true }).fill("mock");
  await button(page, "Save and continue").click();
  await finishOnboarding(page);
  await send(page, TASK);
  await page.getByRole("region", { name: "Approval needed" }).filter({ hasText: "cp 汇总" }).waitFor();
  await button(page, "Allow once").click();
  await expect(answer(page)).toContainText("The total is in the workbook.");

  const results = await lastRequest(model);
  expect(results).toMatch(/销售 明细\.csv.{1,8}2.{1,3}四月,34/);
  expect(results).toContain(`total 1234 by ${dirname(moved)}`);
  const backend = familyOf(pid).find(({ command }) => command.includes(" serve "));
  expect(backend?.command).toContain(dirname(moved));
  const folders = environmentOf(Number(backend?.pid)).PATH.split(delimiter);
  expect(folders.filter((folder) => existsSync(join(folder, "python3")))).toEqual([]);
  const [{ workspace }] = await api(page, "/conversations");
  const backup = join(workspace, "备份.xlsx");
  expect(workspace).toContain(user.HOME);
  expect(readFileSync(backup)).toEqual(readFileSync(join(workspace, "汇总.xlsx")));
  await end();

  const { page: reopened } = await launch(moved, user);
  await reopened.getByRole("region", { name: "Conversations" }).getByRole("button", { name: TASK }).click();
  await button(reopened, "Undo").click();
  await button(reopened, "Undo 3 changes").click();
  await expect(reopened.getByRole("region", { name: "Receipt" })).toContainText("Undid 3 changes.");
  expect(existsSync(backup)).toBe(false);

  await openSettings(reopened, "Updates");
  await expect(reopened.getByText("This copy was built locally, so it gets no updates.")).toBeVisible();
});

test("its fuses keep it from running anyone else's code", async ({ packaged }) => {
  const wire = await getCurrentFuseWire(packaged);
  const state = (fuse: FuseV1Options) => String.fromCharCode(Number(wire[fuse]));
  const off = [
    FuseV1Options.RunAsNode,
    FuseV1Options.EnableNodeOptionsEnvironmentVariable,
    FuseV1Options.EnableNodeCliInspectArguments,
    FuseV1Options.GrantFileProtocolExtraPrivileges,
  ];
  const on = [FuseV1Options.OnlyLoadAppFromAsar, FuseV1Options.EnableEmbeddedAsarIntegrityValidation];
  expect([off.map(state).join(""), on.map(state).join("")]).toEqual(["0000", "11"]);
});
