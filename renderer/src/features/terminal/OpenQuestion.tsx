import { lazy, Suspense } from "react";
import { useTerminals } from "./tabs";

const CloseDialog = lazy(() => import("./CloseDialog"));

export function OpenQuestion() {
  const question = useTerminals((state) => state.question);
  return <Suspense>{question && <CloseDialog {...question} />}</Suspense>;
}
