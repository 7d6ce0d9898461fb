import type { ITheme, Terminal } from "@xterm/xterm";

const HUES = {
  Red: "bad",
  Green: "good",
  Yellow: "warn",
  Blue: "accent",
  Magenta: "code-keyword",
  Cyan: "code-string",
};

/** xterm needs plain colours, and the tokens are pairs that only the browser can choose between. */
function theme(): ITheme {
  const probe = document.body.appendChild(document.createElement("span"));
  function resolve(colour: string): string {
    probe.style.color = colour;
    return getComputedStyle(probe).color;
  }
  const token = (name: string) => resolve(`var(--color-${name})`);
  const pair = (light: string, dark: string) =>
    resolve(`light-dark(var(--color-${light}), var(--color-${dark}))`);
  const hues = Object.entries(HUES).flatMap(([hue, name]) => [
    [hue.toLowerCase(), token(name)],
    [`bright${hue}`, token(name)],
  ]);
  const colours: ITheme = {
    ...Object.fromEntries(hues),
    background: token("page"),
    foreground: token("ink"),
    cursor: token("ink"),
    cursorAccent: token("page"),
    selectionBackground: token("accent").replace(/rgb\((.*)\)/, "rgba($1, 0.25)"),
    black: pair("ink", "line"),
    brightBlack: token("faint"),
    white: pair("edge", "soft"),
    brightWhite: pair("raised", "ink"),
  };
  probe.remove();
  return colours;
}

export function followTheme(screen: Terminal, signal: AbortSignal): void {
  const apply = () => {
    screen.options.theme = theme();
  };
  const observer = new MutationObserver(apply);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply, { signal });
  apply();
}
