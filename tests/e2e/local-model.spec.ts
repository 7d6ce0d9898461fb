import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, venvProgram } from "../../scripts/steps/paths.mjs";
import { button, expect, expectAccessible, message, test } from "./support/browser.ts";
import { startServer } from "./support/server.ts";
import { openSettings } from "./support/settings.ts";

test("one click on the first screen downloads a model, through a pause and a reload", async ({
  page,
  serve,
  scratch,
}) => {
  const python = venvProgram("python");
  const hub = await startServer(python, [join(ROOT, "tests", "support", "mock_hub.py")], {
    cwd: scratch.root,
    env: scratch.env,
  });
  try {
    // Python stands in for an installed llama-server, which this test never starts.
    const mirrors = ["huggingface", "modelscope", "github"].map((site) => `${site} = '${hub.url}'\n`);
    writeFileSync(
      join(scratch.home, "config.toml"),
      `[downloads]\n${mirrors.join("")}llama_server = '${python}'\n`,
    );
    // Only the mock is asked whether it is a model server.
    const env = { DESKHAND_DETECT: "vllm", VLLM_BASE_URL: hub.url };
    await page.goto((await serve({ env })).signInLink);
    await button(page, "Skip set-up").click();
    const row = page.getByRole("listitem", { name: "qwen3.5-4b" });
    await button(page, "Download 2.7 GB").click();
    await expect(row).toContainText(/[1-7] MB of 8 MB/);
    await button(page, "Pause").click();
    await expect(row).toContainText("Paused at");
    await expectAccessible(page);
    await button(page, "Resume").click();
    await expect(row.getByRole("progressbar")).toBeVisible();
    await page.reload();
    await expect(message(page)).toBeVisible({ timeout: 30_000 });
    await expect(page.getByRole("button", { name: /^Model:.*qwen3\.5-4b/ })).toBeVisible();

    await openSettings(page, "Local models");
    await expect(row).toContainText("8 MB · context of 16,384 tokens");
    await page.getByLabel("Repository and file").fill("not a model");
    await page.getByLabel("Repository and file").press("Enter");
    await expect(page.getByRole("alert")).toContainText("OWNER/REPO/FILE.gguf");
    const downloads = page.getByRole("region", { name: "Downloads" });
    await downloads.getByLabel("GitHub mirror").fill(`${hub.url}/github`);
    await downloads.getByRole("button", { name: "Save" }).click();
    await expect(downloads.getByRole("status")).toHaveText("Saved.");
    await page.reload();
    await expect(downloads.getByLabel("GitHub mirror")).toHaveValue(`${hub.url}/github`);
    await expectAccessible(page);

    await button(page, "Delete qwen3.5-4b").click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(button(page, "Download 2.7 GB")).toBeVisible();
    expect(readdirSync(join(scratch.home, "models"))).toEqual([]);
  } finally {
    await hub.stop();
  }
});
