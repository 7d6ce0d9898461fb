import { writePythonLock } from "./steps/locks.mjs";
import { main } from "./steps/problem.mjs";
import { createEnvironment } from "./steps/python.mjs";

await main(async () => {
  await createEnvironment();
  writePythonLock(process.argv.slice(2));
});
