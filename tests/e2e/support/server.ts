import { spawn } from "node:child_process";
import { once } from "node:events";

export type Server = { url: string; stop(signal?: NodeJS.Signals): Promise<void> };

/** Starts a program and waits for the first address that it prints. */
export async function startServer(
  program: string,
  args: string[],
  options: { cwd: string; env: Record<string, string> },
): Promise<Server> {
  const child = spawn(program, args, options);
  const exited = once(child, "exit");
  let output = "";
  const printed = new Promise<string>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        const address = /(http:\/\/127\.0\.0\.1:\S+)\s/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
  });
  const url = await Promise.race([printed, exited.then(() => null)]);
  if (!url) throw new Error(`${program} ended before it listened:\n${output}`);
  return {
    url,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
