import { main } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

await main(setUp);
