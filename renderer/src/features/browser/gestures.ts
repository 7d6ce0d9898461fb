import { isComposing } from "../../ui/keys";
import type { Send } from "./link";

const ON_MAC = navigator.userAgent.includes("Mac");
const BUTTONS = ["left", "middle", "right"];
const UNSENT = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
const LINE_PIXELS = 40;

type Held = Pick<KeyboardEvent, "shiftKey" | "altKey" | "ctrlKey" | "metaKey">;

const hasCommand = (event: Held) => (ON_MAC ? event.metaKey : event.ctrlKey);

/** The browser may be on another system than this keyboard. */
function modifiers(event: Held): string[] {
  const { shiftKey: Shift, altKey: Alt, ctrlKey } = event;
  const held = { Shift, Alt, Control: ON_MAC && ctrlKey, ControlOrMeta: hasCommand(event) };
  return Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
}

export function forwardPointer(
  canvas: HTMLCanvasElement,
  keys: HTMLElement,
  send: Send,
  signal: AbortSignal,
) {
  const at = (event: MouseEvent) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = canvas.width / width;
    return {
      x: (event.clientX - left) * scale,
      y: (event.clientY - top) * scale,
      modifiers: modifiers(event),
    };
  };
  const press = (type: string, event: MouseEvent) => {
    const button = BUTTONS[event.button];
    if (button) send(type, { ...at(event), button, clicks: Math.max(1, Math.min(3, event.detail)) });
  };
  let finger: { x: number; y: number } | undefined;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => canvas.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    // A drag goes on outside the picture.
    if (event.pointerType === "touch") finger = at(event);
    else canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    const point = at(event);
    if (event.pointerType !== "touch" || !finger) return send("move", point);
    send("wheel", { ...point, dx: finger.x - point.x, dy: finger.y - point.y });
    finger = point;
  });
  on("mousedown", (event) => {
    event.preventDefault();
    // An input method shows its candidates at the field that has the focus.
    Object.assign(keys.style, { left: `${canvas.offsetLeft + event.offsetX}px`, top: `${event.offsetY}px` });
    keys.focus({ preventScroll: true });
    press("down", event);
  });
  on("mouseup", (event) => press("up", event));
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const unit = [1, LINE_PIXELS, canvas.height][event.deltaMode] ?? 1;
    send("wheel", { ...at(event), dx: event.deltaX * unit, dy: event.deltaY * unit });
  });
}

/** Text comes by way of the field, so that layouts, dead keys and input methods all work. */
export function forwardKeys(keys: HTMLInputElement, send: Send, leave: () => void, signal: AbortSignal) {
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => keys.addEventListener(type, listener, { signal });
  const type = (text: string) => {
    send("text", { text });
    keys.value = "";
  };

  on("keydown", (event) => {
    event.stopPropagation();
    if (isComposing(event) || UNSENT.test(event.key)) return;
    const isCharacter = [...event.key].length === 1;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    // On a layout without Latin letters, a shortcut goes by the key's place.
    const key = isCharacter && event.key > "~" ? event.code.replace("Key", "").toLowerCase() : event.key;
    const command = hasCommand(event) ? key.toLowerCase() : "";
    if ((isCharacter && !isShortcut) || command === "v" || (event.shiftKey && key === "Insert")) return;
    event.preventDefault();
    if (command === "l") leave();
    else if (command === "r" || key === "F5") send("reload");
    else send("key", { key, modifiers: modifiers(event) });
  });
  on("input", (event) => {
    if (!(event as InputEvent).isComposing && keys.value) type(keys.value);
  });
  on("compositionupdate", ({ data }) => send("compose", { text: data }));
  on("compositionend", ({ data }) => type(data));
  on("paste", (event) => {
    event.preventDefault();
    type(event.clipboardData?.getData("text/plain") ?? "");
  });
}
