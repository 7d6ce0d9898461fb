import { freeze } from "./steps/frozen.mjs";
import { main } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

await main(async () => {
  await setUp();
  await freeze();
});
