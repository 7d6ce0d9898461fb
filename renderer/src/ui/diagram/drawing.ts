export type Drawing = { svg: string } | { fault: string };

const PATIENCE_MS = 15_000;

let worker: Worker | undefined;
let last: Promise<unknown> = Promise.resolve();

function ask(text: string, dark: boolean): Promise<Drawing> {
  worker ??= new Worker(new URL("./drawing.worker.ts", import.meta.url), { type: "module" });
  const asked = worker;
  return new Promise((resolve) => {
    const giveUp = () => {
      clearTimeout(timer);
      asked.terminate();
      worker = undefined;
      resolve({ fault: "" });
    };
    const timer = setTimeout(giveUp, PATIENCE_MS);
    asked.onerror = giveUp;
    asked.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(data);
    };
    asked.postMessage({ text, dark });
  });
}

/** One at a time in a worker, which has no page to write into and can be ended if a layout never is. */
export function draw(text: string, dark: boolean): Promise<Drawing> {
  const drawing = last.then(() => ask(text, dark));
  last = drawing;
  return drawing;
}
