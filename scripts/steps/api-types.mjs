import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf } from "./commands.mjs";
import { ROOT, venvProgram } from "./paths.mjs";
import { Problem } from "./problem.mjs";

const FILE = "renderer/src/api/schema.gen.ts";
const PATH = join(ROOT, FILE);

async function apiTypes() {
  const schema = outputOf([venvProgram("python"), "-X", "utf8", "-m", "deskhand.server.schema"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (!schema)
    throw new Problem("The backend could not print its schema: fix the error above and try again.");
  // Imported late, because set-up may have installed it a moment ago.
  const { default: openapiTS, astToString } = await import("openapi-typescript");
  const types = astToString(await openapiTS(JSON.parse(schema), { defaultNonNullable: false }));
  return `// Written by \`npm run generate\` from the backend's OpenAPI schema.\n\n${types}`;
}

export async function writeApiTypes() {
  writeFileSync(PATH, await apiTypes());
}

export async function checkApiTypes() {
  if (existsSync(PATH) && readFileSync(PATH, "utf8") === (await apiTypes())) return;
  throw new Problem(`${FILE} differs from the backend's schema: run \`npm run generate\`.`);
}
