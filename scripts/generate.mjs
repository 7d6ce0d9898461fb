import { writeApiTypes } from "./steps/api-types.mjs";
import { setUpNode } from "./steps/node.mjs";
import { main } from "./steps/problem.mjs";
import { setUpPython } from "./steps/python.mjs";

await main(async () => {
  await setUpNode();
  await setUpPython();
  await writeApiTypes();
});
