import { answer, button, expect, expectAccessible, send, test } from "./support/browser.ts";
import { finishOnboarding, openSettings } from "./support/settings.ts";

test("first run: a provider is entered, tested, saved and used", async ({ page, mockModel, serve }) => {
  const model = await mockModel([{ calls: [{ name: "get_weather", arguments: {} }] }, { text: "Ready." }]);
  await page.goto((await serve()).signInLink);
  await button(page, "Get started").click();
  await expect(page.getByText("No key or local server was found.")).toBeVisible();
  await page.getByLabel("Provider", { exact: true }).selectOption("Other");
  await page.getByLabel("Provider name").fill("mine");
  await page.getByLabel("Address").fill(model.url);
  await page.getByLabel("API key").fill("test-key");
  await page.getByRole("combobox", { name: "Model", exact: true }).fill("mock");
  await button(page, "Test").click();
  await expect(page.getByText("Text Works")).toBeVisible();
  await expect(page.getByText("Tools Works")).toBeVisible();
  await expect(page.getByText("mine/mock cannot see images")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Save and continue").click();
  await finishOnboarding(page);
  await send(page, "Hello");
  await expect(answer(page)).toContainText("Ready.");

  await openSettings(page, "Models");
  await expect(page.getByRole("region", { name: "Library" })).toContainText("Text only");
  await button(page, "Edit mine").click();
  await expect(page.getByLabel("API key")).toBeEmpty();
  await page.getByRole("dialog").getByRole("button", { name: "Test" }).click();
  await expect(page.getByText("It offers 2 models.")).toBeVisible();
  await expectAccessible(page);
});

test("first run: a server that is running takes one click", async ({ page, mockModel, serve }) => {
  const model = await mockModel([{ text: "Ready." }]);
  await page.goto((await serve({ env: { DESKHAND_DETECT: "vllm", VLLM_BASE_URL: model.url } })).signInLink);
  await button(page, "Get started").click();
  await expect(button(page, "Use another model")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Use vLLM").click();
  await finishOnboarding(page);
  await send(page, "Hello");
  await expect(answer(page)).toContainText("Ready.");
});

test("a model joins the library, gets options and a role, and is picked", async ({ page, open }) => {
  const { model } = await open([{ text: "Ready." }]);
  const dialog = page.getByRole("dialog");
  const library = page.getByRole("region", { name: "Library" });
  await button(page, "Model: mock").click();
  await button(page, "Manage models").click();
  await button(page, "Add a model").click();
  await dialog.getByRole("combobox", { name: "Model", exact: true }).fill("mock-large");
  await button(page, "Save").click();
  await page.getByLabel("Fast model").selectOption("openai/mock-large");

  await button(page, "Options of openai/mock-large").click();
  await dialog.getByLabel("Short name").fill("big");
  await dialog.getByLabel("Temperature").fill("0.3");
  await dialog.getByLabel("Context window").fill("64000");
  await dialog.getByLabel("Input", { exact: true }).fill("3");
  await dialog.getByLabel("Output", { exact: true }).fill("15");
  await button(page, "Add a header").click();
  await dialog.getByLabel("Header name").fill("X-Team");
  await dialog.getByLabel("Header value").fill("secret");
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(library).toContainText("openai/mock-large · 64K context · $3.00 in, $15.00 out");
  await expect(page.getByLabel("Fast model")).toHaveValue("big");
  await expectAccessible(page);

  await button(page, "New conversation").click();
  await button(page, "Model: mock").click();
  await page.getByRole("option", { name: "big" }).click();
  await send(page, "Hello");
  await expect(answer(page)).toContainText("Ready.");
  expect((await model.requests())[0]).toMatchObject({ model: "mock-large", temperature: 0.3 });

  await button(page, "Model: big").click();
  await button(page, "Manage models").click();
  await button(page, "Options of big").click();
  await expect(dialog.getByLabel("Header value")).toBeEmpty();
  await button(page, "Remove").click();
  await button(page, "Remove it and its options").click();
  await expect(library).not.toContainText("big");
});
