import { lazy, Suspense } from "react";
import { useDialog } from "./dialogs";

const HistoryDialog = lazy(async () => ({ default: (await import("./HistoryDialog")).HistoryDialog }));

export function OpenDialog() {
  const dialog = useDialog((state) => state.dialog);
  return <Suspense>{dialog && <HistoryDialog key={dialog.kind} dialog={dialog} />}</Suspense>;
}
