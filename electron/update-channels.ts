export const UPDATE_CHANNELS = {
  state: "update-state",
  changed: "update-changed",
  asked: "update-asked",
  takeAsked: "update-take-asked",
  check: "update-check",
  install: "update-install",
  postpone: "update-postpone",
} as const;
