import { once } from "node:events";
import { delimiter } from "node:path";
import { outputOf, start, statusOf } from "./commands.mjs";
import { hasDisplay, obtainElectron, SANDBOX_FLAGS } from "./electron-runtime.mjs";
import { ROOT, venvProgram } from "./paths.mjs";

/**
 * @typedef {object} App
 * @property {Promise<number>} ended Its exit status.
 * @property {() => Promise<unknown>} close
 * @property {(order: import("../../electron/launcher.ts").Order) => void} [tell] Absent in a browser.
 */

/** The agent's commands inherit this environment, and npm's additions would point them at our project. */
function userEnvironment() {
  const env = { ...process.env };
  for (const [name, value = ""] of Object.entries(env)) {
    if (/^(npm_|INIT_CWD$|ELECTRON_RUN_AS_NODE$)/.test(name)) delete env[name];
    if (name.toUpperCase() !== "PATH") continue;
    const folders = value.split(delimiter);
    // npm puts its folders first, ending with this one.
    env[name] = folders
      .slice(folders.findLastIndex((path) => path.endsWith("node-gyp-bin")) + 1)
      .join(delimiter);
  }
  return env;
}

/** On Linux, Electron cannot load a preload whose path the locale has no characters for. */
function localeForPath() {
  if (process.platform !== "linux" || !/\P{ASCII}/u.test(ROOT)) return {};
  return outputOf(["locale", "charmap"])?.trim() === "UTF-8" ? {} : { LC_ALL: "C.UTF-8" };
}

/** @param {string} log What Electron printed before it gave up. */
function whyElectronFailed(log) {
  if (/SUID sandbox helper|No usable sandbox/.test(log)) {
    return "This system restricts the user namespaces that Electron's sandbox needs (an AppArmor profile with `userns` for Electron allows them)";
  }
  const library = /error while loading shared libraries: ([^:]+)/.exec(log)?.[1];
  if (library) return `Electron needs ${library} (install the system package that holds it)`;
  return "Electron could not open a window (its reason is above)";
}

/**
 * @param {string[]} flags For Electron.
 * @returns {Promise<App | string>} The app, or why there can be no window.
 */
async function openWindow(flags) {
  if (!hasDisplay()) return "There is no display";
  const electron = obtainElectron();
  if (!electron) {
    return process.env.ELECTRON_OVERRIDE_DIST_PATH
      ? "ELECTRON_OVERRIDE_DIST_PATH holds no Electron (correct or unset it)"
      : "Electron could not be downloaded (check the connection, or set ELECTRON_MIRROR)";
  }

  const child = start([electron, ...SANDBOX_FLAGS, ...flags, ROOT], {
    env: { ...userEnvironment(), ...localeForPath() },
    stdio: ["ignore", "inherit", "pipe", "ipc"],
  });
  let log = "";
  child.stderr?.on("data", (chunk) => {
    log = (log + chunk).slice(-8192);
    process.stderr.write(chunk);
  });
  const ended = statusOf(child);
  const opened = new Promise((done) => child.once("message", () => done(0)));
  // Status 0 with no window is a second instance, which has raised the first.
  if ((await Promise.race([opened, ended])) !== 0) {
    if (child.stderr?.readable) await once(child.stderr, "close");
    return whyElectronFailed(log);
  }
  return {
    ended,
    tell: (order) => child.connected && child.send(order),
    close() {
      if (child.connected) child.disconnect();
      return ended;
    },
  };
}

/**
 * Serves the same app to a browser. The backend prints the sign-in link.
 * @returns {App}
 */
function serveToBrowser() {
  const child = start([venvProgram("deskhand"), "serve", "--exit-with-stdin"], {
    env: userEnvironment(),
    stdio: ["pipe", "inherit", "inherit"],
  });
  const ended = statusOf(child);
  return {
    ended,
    close() {
      child.stdin?.end();
      return ended;
    },
  };
}

/**
 * Opens the desktop app, or else says why not and serves it to a browser. Either ends when this process does.
 * @param {string[]} flags For Electron.
 */
export async function launch(flags) {
  const app = await openWindow(flags);
  if (typeof app !== "string") return app;
  console.log(`${app}, so Deskhand runs in your browser instead.`);
  return serveToBrowser();
}
