import { create } from "zustand";
import { persist } from "zustand/middleware";

export const STEPS = ["welcome", "model", "preferences", "task"] as const;
export type Step = (typeof STEPS)[number];

/** Null before it has begun and once it is over. Whether it is done is for the backend to remember. */
export const useProgress = create<{ step: Step | null }>()(
  persist((): { step: Step | null } => ({ step: null }), { name: "deskhand.onboarding" }),
);

export function goTo(step: Step | null): void {
  useProgress.setState({ step });
}
