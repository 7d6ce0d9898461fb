import { join } from "node:path";
import { ROOT, venvProgram } from "../../scripts/steps/paths.mjs";
import {
  button,
  call,
  expect,
  expectAccessible,
  message,
  send,
  test,
  transcript,
} from "./support/browser.ts";
import { need } from "./support/counterparts.ts";
import { startServer } from "./support/server.ts";

test("connect GitHub, approve a comment, and disconnect", async ({ page, open, scratch }) => {
  const description = need(
    process.env.DESKHAND_TEST_GITHUB_OPENAPI,
    "GitHub's API description is missing: see .ci/counterparts/github-openapi.",
  );
  const github = await startServer(
    venvProgram("python"),
    [join(ROOT, "tests", "support", "mock_github.py")],
    {
      cwd: scratch.root,
      env: { ...scratch.env, DESKHAND_TEST_GITHUB_OPENAPI: description },
    },
  );
  const command = async (text: string) => {
    await message(page).fill(text);
    await message(page).press("Enter");
  };
  try {
    await open([
      call("github_comment", { number: "octo/app#7", body: "<b>Thanks</b>" }),
      { text: "Posted." },
    ]);
    await command("/connect nowhere");
    await expect(page.getByRole("alert")).toContainText("after /connect: github");
    await command("/connect github");
    const card = page.getByRole("region", { name: "GitHub" });
    await expect(card.getByLabel("Access token")).toBeFocused();
    await card.getByText("GitHub Enterprise and OAuth app").click();
    await card.getByLabel("GitHub address").fill(github.url);
    await card.getByLabel("OAuth client id").fill("client-of-the-tests");
    await card.getByRole("button", { name: "Save" }).click();
    await expect(card).toContainText("Saved.");
    await card.getByLabel("Access token").fill("not-the-token");
    await card.getByLabel("Access token").press("Enter");
    await expect(card.getByRole("alert")).toContainText("does not accept the token");
    await expectAccessible(page);
    await button(page, "Sign in with a code").click();
    await expect(card).toContainText("Signed in as octocat", { timeout: 20_000 });
    await expect(card).toContainText("4,999 of 5,000 left");

    await page.getByRole("button", { name: "New conversation" }).first().click();
    await send(page, "Thank them");
    await expect(transcript(page)).toContainText("#7 Found a bug");
    await expect(transcript(page)).toContainText("<b>Thanks</b>");
    await page.getByRole("button", { name: /once/i }).click();
    await expect(transcript(page)).toContainText("Comment on octo/app#7 https://");
    await command("/disconnect github");
    await expect(card).toContainText("Not signed in");
  } finally {
    await github.stop();
  }
});
