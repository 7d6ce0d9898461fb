// Runs the same bundles under the same policy as `npm start`, and renews the part that was edited.

import { createInterface } from "node:readline";
import { buildElectron, buildRenderer } from "./steps/bundles.mjs";
import { start } from "./steps/commands.mjs";
import { launch } from "./steps/launch.mjs";
import { venvProgram } from "./steps/paths.mjs";
import { main, Problem } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

/** @type {import("./steps/launch.mjs").App | undefined} */
let app;

async function relaunch() {
  const old = app;
  app = undefined;
  await old?.close();
  const fresh = await launch(process.argv.slice(2));
  app = fresh;
  // Closing the window ends the loop. After a failure, the next edit may be its fix.
  void fresh.ended.then((status) => app === fresh && status === 0 && process.exit());
}

/** @param {string[]} folders */
async function renew(folders) {
  if (folders.includes("renderer")) {
    await buildRenderer();
    if (app?.tell) app.tell("reload");
    else console.log("Reload the page to see the change.");
  }
  if (folders.includes("electron")) {
    await buildElectron();
    await relaunch();
  } else if (folders.includes("backend")) {
    console.log("Restarting the backend...");
    if (app?.tell) app.tell("restart-backend");
    else await relaunch();
  }
}

await main(async () => {
  await setUp();
  const watcher = start([venvProgram("python"), "scripts/watch.py"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => watcher.kill());
  await relaunch();
  if (watcher.stdout) {
    for await (const line of createInterface(watcher.stdout)) {
      await renew(line.split(" ")).catch((error) =>
        console.error(error instanceof Problem ? error.message : error),
      );
    }
  }
  await app?.close();
  throw new Problem("Watching for edits stopped: run scripts/watch.py with .venv's Python to see why.");
});
