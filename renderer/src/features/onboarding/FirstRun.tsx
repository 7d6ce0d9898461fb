import { lazy, type ReactNode } from "react";
import { WithSetup } from "../models/WithSetup";
import { useProgress } from "./progress";

const Onboarding = lazy(async () => ({ default: (await import("./Onboarding")).Onboarding }));

/** Someone who arrives with a model goes straight to the composer. */
export function FirstRun({ children }: { children: ReactNode }) {
  const { step } = useProgress();
  return <WithSetup>{(setup) => (setup.ready && !step ? children : <Onboarding setup={setup} />)}</WithSetup>;
}
