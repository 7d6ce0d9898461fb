import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type Scratch = {
  root: string;
  /** DESKHAND_HOME. */
  home: string;
  /** An empty folder for the agent to work in. */
  workspace: string;
  /** For the product's processes: no keys, proxies, keyring or settings of whoever runs the tests. */
  env: Record<string, string>;
  remove(): void;
};

const INHERITED =
  /^(PATH|PATHEXT|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|TMPDIR|TEMP|TMP|SYSTEMROOT|WINDIR|COMSPEC|APPDATA|LOCALAPPDATA|USERPROFILE)$/i;

export function makeScratch(): Scratch {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "deskhand-")));
  const home = join(root, "home");
  const workspace = join(root, "workspace");
  const user = join(root, "user");
  for (const folder of [home, workspace, user]) mkdirSync(folder);

  const env: Record<string, string> = {
    DESKHAND_HOME: home,
    DESKHAND_DETECT: "none",
    HOME: user,
    LANG: "C.UTF-8",
    PYTHON_KEYRING_BACKEND: "keyring.backends.fail.Keyring",
  };
  for (const [name, value] of Object.entries(process.env)) {
    if (value !== undefined && INHERITED.test(name)) env[name] = value;
  }
  const remove = () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  return { root, home, workspace, env, remove };
}
