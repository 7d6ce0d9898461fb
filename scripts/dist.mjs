// `npm run dist` makes this system's installers. Arguments, such as --dir, go to electron-builder.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundleChromium } from "./steps/chromium.mjs";
import { nodeProgram, run } from "./steps/commands.mjs";
import { freeze } from "./steps/frozen.mjs";
import { ROOT } from "./steps/paths.mjs";
import { main, Problem } from "./steps/problem.mjs";
import { setUp } from "./steps/setup.mjs";

// A workflow passes a secret that is not set as an empty string, which would be taken for a certificate's path.
const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value !== ""));

/** A build of a tag gets its updates from the releases of the repository that builds it. */
function feed() {
  if (env.GITHUB_REF_TYPE !== "tag" || !env.GITHUB_REPOSITORY) return {};
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  if (env.GITHUB_REF_NAME !== `v${version}`) {
    throw new Problem(`The tag is ${env.GITHUB_REF_NAME} but package.json says ${version}: tag v${version}.`);
  }
  const [owner, repo] = env.GITHUB_REPOSITORY.split("/");
  return {
    "publish.provider": "github",
    "publish.owner": owner,
    "publish.repo": repo,
    // The two Mac builds would otherwise overwrite each other's list of files.
    "publish.channel": process.platform === "darwin" ? `latest-${process.arch}` : "latest",
  };
}

/** deb and rpm insist on one, and a local build has only its own folder. */
function homepage() {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = env;
  return {
    "extraMetadata.homepage": server && repository ? `${server}/${repository}` : "file:///opt/Deskhand",
  };
}

function runtime() {
  const folder = env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!folder) return {};
  return { electronDist: folder, electronVersion: readFileSync(join(folder, "version"), "utf8").trim() };
}

await main(async () => {
  const settings = Object.entries({ ...feed(), ...homepage(), ...runtime() });
  await setUp();
  await freeze();
  await bundleChromium(env);
  await run(
    [
      ...nodeProgram("electron-builder"),
      "--publish=never",
      ...settings.map(([name, value]) => `--config.${name}=${value}`),
      ...process.argv.slice(2),
    ],
    "The app could not be packaged: fix the error above and try again.",
    { env },
  );
});
