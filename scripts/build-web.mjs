// The part of set-up that a Python package needs. hatch_build.py runs it.

import { buildRenderer } from "./steps/bundles.mjs";
import { setUpNode } from "./steps/node.mjs";
import { main } from "./steps/problem.mjs";

await main(async () => {
  await setUpNode();
  await buildRenderer();
});
