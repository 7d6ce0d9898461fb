import { start, statusOf } from "./steps/commands.mjs";
import { venvProgram } from "./steps/paths.mjs";
import { main } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

await main(async () => {
  await setUp();
  return statusOf(start([venvProgram("python"), "scripts/bench.py", ...process.argv.slice(2)]));
});
