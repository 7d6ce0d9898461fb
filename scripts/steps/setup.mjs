import { buildElectron, buildRenderer } from "./bundles.mjs";
import { setUpNode } from "./node.mjs";
import { setUpPython } from "./python.mjs";

async function setUpFrontEnd() {
  await setUpNode();
  await buildRenderer();
  await buildElectron();
}

/** Brings a clone up to date, skipping whatever already is. */
export async function setUp() {
  // Both halves finish before a failure is told, so that its sentence is the last thing on the screen.
  for (const half of await Promise.allSettled([setUpFrontEnd(), setUpPython()])) {
    if (half.status === "rejected") throw half.reason;
  }
}
