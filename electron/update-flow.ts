import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { autoUpdater } from "electron";
import { proxyToBackend } from "./api-proxy.ts";
import { UPDATE_FEED } from "./locations.ts";
import { APP_URL } from "./origin.ts";
import { startAgainAfterExit } from "./replaced.ts";
import type { Supervisor } from "./supervisor.ts";
import type { UpdateFailure, UpdateStage } from "./update-bridge.ts";

const RUNS_POLL_MS = 1000;
const DAMAGED = /ERR_CHECKSUM_MISMATCH|ERR_UPDATER_(INVALID_SIGNATURE|NO_CHECKSUM)/;

const loadFeed = async () => (await import("./update-feed.ts")).feed;

/** A backend that has failed runs nothing, and the update may be its cure. One that is silent may be busy. */
async function isIdle(backend: Supervisor): Promise<boolean> {
  if (!(await backend.connected())) return true;
  try {
    const { runs } = await (await proxyToBackend(new Request(`${APP_URL}api/status`), backend)).json();
    return runs.every((run: { status: string }) => run.status !== "running");
  } catch {
    return false;
  }
}

/** Finds and downloads a newer version by itself, but installs it only when told to. */
export class UpdateFlow {
  stage: UpdateStage = existsSync(UPDATE_FEED) ? { status: "unchecked" } : { status: "off", why: "local" };
  private agreement = new AbortController();

  constructor(
    private readonly backend: Supervisor,
    private readonly onChange: () => void,
  ) {}

  async check(): Promise<void> {
    if (!["unchecked", "current", "failed"].includes(this.stage.status)) return;
    this.enter({ status: "checking" });
    try {
      const found = await (await loadFeed()).checkForUpdates();
      if (!found) this.enter({ status: "off", why: "unpacked" });
      else if (found.isUpdateAvailable) await this.download(found.updateInfo.version);
      else this.enter({ status: "current", checkedAt: Date.now() });
    } catch (error) {
      this.fail("check", error);
    }
  }

  async install(): Promise<void> {
    if (this.stage.status !== "ready") return;
    const { next } = this.stage;
    this.agreement.abort();
    this.agreement = new AbortController();
    const { signal } = this.agreement;
    while (!(await isIdle(this.backend)) && !signal.aborted) {
      this.enter({ status: "waiting", next });
      await sleep(RUNS_POLL_MS);
    }
    if (signal.aborted) return;
    this.enter({ status: "installing", next });
    // The installer replaces the backend's files. A run that began this instant continues after the restart.
    await this.backend.stop();
    const feed = await loadFeed();
    // The updater would restart a deb or rpm in a way that keeps the next update from asking for a password.
    const isPackage = process.platform === "linux" && !process.env.APPIMAGE;
    if (isPackage) autoUpdater.once("before-quit-for-update", startAgainAfterExit);
    feed.once("error", (error) => {
      if (isPackage) autoUpdater.off("before-quit-for-update", startAgainAfterExit);
      this.fail("install", error);
      void this.backend.start();
    });
    feed.quitAndInstall(true, !isPackage);
  }

  postpone(): void {
    if (this.stage.status !== "waiting") return;
    this.agreement.abort();
    this.enter({ status: "ready", next: this.stage.next });
  }

  private async download(next: string): Promise<void> {
    const feed = await loadFeed();
    const report = ({ percent }: { percent: number }) =>
      this.enter({ status: "downloading", next, percent: Math.floor(percent) });
    report({ percent: 0 });
    feed.on("download-progress", report);
    try {
      await feed.downloadUpdate();
      this.enter({ status: "ready", next });
    } catch (error) {
      this.fail(DAMAGED.test(Object(error).code) ? "damaged" : "download", error);
    } finally {
      feed.off("download-progress", report);
    }
  }

  private fail(failure: UpdateFailure, error: unknown): void {
    // The rest is a dump of headers and a stack.
    const [detail = ""] = String(Object(error).message).split("\n");
    this.enter({ status: "failed", failure, detail: detail.slice(0, 300) });
  }

  private enter(stage: UpdateStage): void {
    this.stage = stage;
    this.onChange();
  }
}
