import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { nodeProgram } from "../../scripts/steps/commands.mjs";
import { ROOT } from "../../scripts/steps/paths.mjs";
import { expect, test } from "./support/packaged.ts";

const COPIED = [
  "build/stamps",
  "dist/backend/build.json",
  "dist/backend/deskhand",
  "dist/electron",
  "electron",
  "electron-builder.yml",
  "package.json",
  "pyproject.toml",
  "scripts",
];

test("electron-builder, called directly, refuses a wrong, stale or missing part", ({
  packaged: _,
  scratch,
}) => {
  test.skip(process.platform !== "linux", "It copies the parts of the Linux package.");
  const project = scratch.workspace;
  for (const path of COPIED) cpSync(join(ROOT, path), join(project, path), { recursive: true });
  for (const name of readdirSync(ROOT)) {
    if (!existsSync(join(project, name))) symlinkSync(join(ROOT, name), join(project, name));
  }
  function refusal(...flags: string[]): string {
    const [node, builder] = nodeProgram("electron-builder");
    const env = { ...scratch.env, NO_UPDATE_NOTIFIER: "1" };
    const done = spawnSync(node, [builder, "--dir", ...flags], { cwd: project, env, encoding: "utf8" });
    expect(done.status).toBe(1);
    return done.stdout + done.stderr;
  }

  expect(refusal("--win")).toContain("The backend was frozen for linux");
  const manifest = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
  writeFileSync(join(project, "package.json"), JSON.stringify({ ...manifest, version: "99.0.0" }));
  expect(refusal()).toContain("The app is 99.0.0 but its backend is");
  appendFileSync(join(project, "pyproject.toml"), "\n");
  expect(refusal()).toContain("The frozen backend is older than its sources");
  rmSync(join(project, "dist", "backend"), { recursive: true });
  expect(refusal()).toContain("The backend is not frozen");
  appendFileSync(join(project, "electron", "main.ts"), "\n");
  expect(refusal()).toContain("The build of electron/ is missing or older than its sources");
});
