import { ipcRenderer } from "electron";
import type { UpdateBridge, UpdateState } from "./update-bridge.ts";
import { UPDATE_CHANNELS } from "./update-channels.ts";

export const updateBridge: UpdateBridge = {
  follow(listener) {
    const relay = (_event: unknown, state: UpdateState) => listener(state);
    ipcRenderer.on(UPDATE_CHANNELS.changed, relay);
    void ipcRenderer.invoke(UPDATE_CHANNELS.state).then(listener);
    return () => void ipcRenderer.off(UPDATE_CHANNELS.changed, relay);
  },
  onAsked(listener) {
    // The menu may have been used while this page was still loading.
    const take = async () => (await ipcRenderer.invoke(UPDATE_CHANNELS.takeAsked)) && listener();
    ipcRenderer.on(UPDATE_CHANNELS.asked, take);
    void take();
    return () => void ipcRenderer.off(UPDATE_CHANNELS.asked, take);
  },
  check: () => void ipcRenderer.invoke(UPDATE_CHANNELS.check),
  install: () => void ipcRenderer.invoke(UPDATE_CHANNELS.install),
  postpone: () => void ipcRenderer.invoke(UPDATE_CHANNELS.postpone),
};
