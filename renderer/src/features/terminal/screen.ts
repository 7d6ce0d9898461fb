import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { followTheme } from "./theme";

const ON_MAC = navigator.userAgent.includes("Mac");

/** With the modifier only: a plain click selects, and a program can give a link any text it likes. */
function openLink(event: MouseEvent, address: string): void {
  if (ON_MAC ? event.metaKey : event.ctrlKey) open(address, "_blank", "noopener,noreferrer");
}

/** What xterm handles goes no further, so none of the app's shortcuts sees it. */
function isForShell(screen: Terminal, event: KeyboardEvent): boolean {
  if (!event.ctrlKey || event.altKey) return true;
  if (event.code === "Backquote") return false;
  if (!event.shiftKey || !["KeyC", "KeyV"].includes(event.code)) return true;
  event.stopPropagation();
  // Pasting is the browser's own doing, which needs no permission.
  if (event.code === "KeyC" && event.type === "keydown") {
    event.preventDefault();
    if (screen.hasSelection()) document.execCommand("copy");
  }
  return false;
}

export function openScreen(host: HTMLElement, signal: AbortSignal): Terminal {
  const screen = new Terminal({
    allowProposedApi: true,
    fontFamily: getComputedStyle(host).fontFamily,
    fontSize: 13,
    lineHeight: 1.2,
    minimumContrastRatio: 4.5,
    scrollback: 5000,
    linkHandler: {
      activate: openLink,
      hover: (_, address) => host.setAttribute("title", address),
      leave: () => host.removeAttribute("title"),
    },
  });
  screen.loadAddon(new Unicode11Addon());
  screen.unicode.activeVersion = "11";
  screen.loadAddon(new WebLinksAddon(openLink));
  screen.attachCustomKeyEventHandler((event) => isForShell(screen, event));
  followTheme(screen, signal);
  screen.open(host);
  signal.addEventListener("abort", () => screen.dispose());
  return screen;
}
