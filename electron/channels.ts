export const CHANNELS = {
  pickFolder: "pick-folder",
  backend: "backend",
  backendChanged: "backend-changed",
  restartBackend: "restart-backend",
  restoreBackup: "restore-backup",
  reveal: "reveal",
  setAppearance: "set-appearance",
  standing: "standing",
  setHabits: "set-habits",
  ordered: "ordered",
  takeOrder: "take-order",
} as const;
