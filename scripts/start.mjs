import { launch } from "./steps/launch.mjs";
import { main } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

await main(async () => {
  await setUp();
  const app = await launch(process.argv.slice(2));
  return app.ended;
});
