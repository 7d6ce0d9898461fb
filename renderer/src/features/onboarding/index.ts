import type { Feature } from "../../app/feature";

export const onboarding: Feature = { name: "onboarding" };
