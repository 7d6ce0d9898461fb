type Press = Pick<KeyboardEvent, "code" | "ctrlKey" | "altKey" | "shiftKey" | "metaKey">;

const KEY = /^(?:Key([A-Z])|Digit(\d)|(Space|Enter|F\d\d?))$/;

/**
 * The global shortcut that a key press stands for. Null for one that other programs need: a letter, a digit
 * or Enter takes two modifiers, and Space or a function key one other than Shift.
 */
export function chordOf(press: Press, mac: boolean): string | null {
  const key = KEY.exec(press.code)?.slice(1).find(Boolean);
  if (!key || (press.metaKey && !mac)) return null;
  const down = {
    Mod: mac ? press.metaKey : press.ctrlKey,
    Control: mac && press.ctrlKey,
    Alt: press.altKey,
    Shift: press.shiftKey,
  };
  const held = Object.entries(down).flatMap(([name, isDown]) => (isDown ? [name] : []));
  const isRare = /^(Space|F\d+)$/.test(key);
  return held.length > 1 || (isRare && held.length === 1 && !down.Shift) ? [...held, key].join("+") : null;
}
