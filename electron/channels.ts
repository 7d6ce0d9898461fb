export const CHANNELS = {
  pickFolder: "pick-folder",
  backend: "backend",
  backendChanged: "backend-changed",
  restartBackend: "restart-backend",
  reveal: "reveal",
  showWindow: "show-window",
  setAppearance: "set-appearance",
} as const;
