// Weighs the page's heap as a long run goes by on screen. screen.py runs it.

import { given, link, report, startOn } from "./chromium.mjs";

await report(async (page) => {
  const [id, steps] = given;
  await startOn(page, id);
  await page.goto(link);
  await page.getByRole("article").waitFor();
  const devtools = await page.context().newCDPSession(page);
  async function megabytes() {
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, embedderHeapUsedSize = 0 } = await devtools.send("Runtime.getHeapUsage");
    return (usedSize + embedderHeapUsedSize) / 1e6;
  }
  const after = await page.evaluate(async (conversation) => {
    const body = JSON.stringify({ prompt: "Go on", conversation, max_steps: 100_000 });
    const headers = { "Content-Type": "application/json" };
    return (await (await fetch("/api/runs", { method: "POST", headers, body })).json()).after;
  }, id);
  // A step is two events: the reply and its result.
  const halfway = `/api/conversations/${id}/events?limit=1&after=${after + Number(steps)}`;
  while (!(await page.evaluate(async (path) => (await (await fetch(path)).json()).length, halfway)))
    await page.waitForTimeout(100);
  const half = await megabytes();
  await page.getByRole("article").getByText("The end.").waitFor({ timeout: 120_000 });
  const whole = await megabytes();
  return { half, whole };
});
