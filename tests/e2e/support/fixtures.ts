import { test as base } from "@playwright/test";
import { type Backend, type ServeOptions, startBackend } from "./backend.ts";
import { chromiumPath, need } from "./counterparts.ts";
import { type MockModel, type Reply, startModel } from "./model.ts";
import { makeScratch, type Scratch } from "./scratch.ts";

export { expect } from "@playwright/test";

type Fixtures = {
  chromium: string;
  scratch: Scratch;
  mockModel(replies: Reply[]): Promise<MockModel>;
  serve(options?: ServeOptions): Promise<Backend>;
};

/**
 * Whatever a test starts through these fixtures is ended after it. For a browser:
 *
 *     const model = await mockModel([{ text: "hi" }]);
 *     const backend = await serve({ env: model.env });
 *     await page.goto(backend.signInLink);
 */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  chromium: async ({}, use) => {
    await use(
      need(chromiumPath(), "Chromium is missing: install it, or run `npx playwright install chromium`."),
    );
  },
  // Checked for each test, ahead of the launch: a skip in the shared `browser` would pass all later tests.
  context: async ({ chromium: _, context }, use) => use(context),
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const scratch = makeScratch();
    await use(scratch);
    scratch.remove();
  },
  mockModel: async ({ scratch }, use) => {
    const started: MockModel[] = [];
    await use(async (replies) => {
      const model = await startModel(scratch, replies);
      started.push(model);
      return model;
    });
    await Promise.all(started.map((model) => model.stop()));
  },
  serve: async ({ scratch }, use) => {
    const started: Backend[] = [];
    await use(async (options) => {
      const backend = await startBackend(scratch, options);
      started.push(backend);
      return backend;
    });
    await Promise.all(started.map((backend) => backend.stop()));
  },
});
