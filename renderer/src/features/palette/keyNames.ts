const ON_MAC = /Mac|iP/.test(navigator.platform);
const EVERYWHERE = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };
const PC: Record<string, string> = { ...EVERYWHERE, Mod: "Ctrl", Control: "Ctrl" };
const MAC: Record<string, string> = {
  ...EVERYWHERE,
  Mod: "⌘",
  Control: "⌃",
  Alt: "⌥",
  Shift: "⇧",
  Enter: "↩",
};
const MAC_ORDER = ["Control", "Alt", "Shift", "Mod"];
const PC_ORDER = ["Mod", "Control", "Alt", "Shift"];

/** As they are printed on the keyboard, in the platform's order. */
export function keyNames(keys: string, mac = ON_MAC): string[] {
  const parts = keys.split(/\b\+/);
  const ordered = [
    ...(mac ? MAC_ORDER : PC_ORDER).filter((name) => parts.includes(name)),
    ...parts.slice(-1),
  ];
  return ordered.map((name) => (mac ? MAC : PC)[name] ?? name.replace(/^(Key|Digit)(?=.$)/, ""));
}
