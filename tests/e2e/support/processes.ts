import { execFileSync } from "node:child_process";
import { venvProgram } from "../../../scripts/steps/paths.mjs";

export type Process = { pid: number; parent: number; command: string };

function psutil(expression: string) {
  const program = `import json, psutil; print(json.dumps(${expression}))`;
  return JSON.parse(execFileSync(venvProgram("python"), ["-c", program], { encoding: "utf8" }));
}

function running(): Process[] {
  return psutil(`[
    {"pid": p.pid, "parent": p.info["ppid"], "command": " ".join(p.info["cmdline"] or [])}
    for p in psutil.process_iter(["ppid", "cmdline", "status"]) if p.info["status"] != "zombie"
  ]`);
}

/** A process and all that descend from it, parents first. */
export function familyOf(pid: number): Process[] {
  const all = running();
  const family = all.filter((process) => process.pid === pid);
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid));
  return family;
}

export function survivorsOf(processes: Process[]): Process[] {
  const alive = new Set(running().map(({ pid }) => pid));
  return processes.filter(({ pid }) => alive.has(pid));
}

export function environmentOf(pid: number): Record<string, string> {
  return psutil(`psutil.Process(${pid}).environ()`);
}
