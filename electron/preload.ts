import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { BackendState, Bridge } from "./bridge.ts";
import { CHANNELS } from "./channels.ts";
import { updateBridge } from "./update-preload.ts";

const bridge: Bridge = {
  pickFolder: () => ipcRenderer.invoke(CHANNELS.pickFolder),
  pathOf: (file) => webUtils.getPathForFile(file),
  backend: () => ipcRenderer.invoke(CHANNELS.backend),
  onBackend(listener) {
    // The event would hand the page ipcRenderer itself, so only the state is passed on.
    const relay = (_event: unknown, state: BackendState) => listener(state);
    ipcRenderer.on(CHANNELS.backendChanged, relay);
    return () => void ipcRenderer.off(CHANNELS.backendChanged, relay);
  },
  restartBackend: () => void ipcRenderer.invoke(CHANNELS.restartBackend),
  restoreBackup: () => ipcRenderer.invoke(CHANNELS.restoreBackup),
  reveal: (path) => void ipcRenderer.invoke(CHANNELS.reveal, path),
  setAppearance: (appearance) => void ipcRenderer.invoke(CHANNELS.setAppearance, appearance),
  standing: () => ipcRenderer.invoke(CHANNELS.standing),
  setHabits: (changes) => ipcRenderer.invoke(CHANNELS.setHabits, changes),
  onOrder(listener) {
    async function take() {
      const order = await ipcRenderer.invoke(CHANNELS.takeOrder);
      if (order) listener(order);
    }
    void take();
    ipcRenderer.on(CHANNELS.ordered, take);
    return () => void ipcRenderer.off(CHANNELS.ordered, take);
  },
  updates: updateBridge,
};

contextBridge.exposeInMainWorld("deskhand", bridge);
