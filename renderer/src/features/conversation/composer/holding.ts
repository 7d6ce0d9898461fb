import { QueryObserver } from "@tanstack/react-query";
import { create } from "zustand";
import { conversationQuery, queryClient } from "../../../api/queries";
import { arrived } from "../../uploads/transfers";
import { draftOf } from "./drafts";

interface Hold {
  until: "uploads" | "run";
  cancel: () => void;
}

/** The drafts that were sent, and are waiting to leave. They do so whichever page is on screen. */
export const useHolds = create<Record<string, Hold | undefined>>(() => ({}));

/** Whether the wait came to its end, rather than being cancelled. */
async function hold(key: string, until: Hold["until"], wait: Promise<boolean>): Promise<boolean> {
  const cancelled = new Promise<boolean>((resolve) =>
    useHolds.setState({ [key]: { until, cancel: () => resolve(false) } }),
  );
  return Promise.race([wait, cancelled]).finally(() => useHolds.setState({ [key]: undefined }));
}

/** False if one of them was refused or removed meanwhile, since the message was written for all. */
export async function uploadsArrive(key: string): Promise<boolean> {
  const awaited = draftOf(key).files.filter(({ ready, problem }) => !ready && !problem);
  if (awaited.length === 0) return true;
  const areReady = () => awaited.every((one) => draftOf(key).files.some((f) => f.key === one.key && f.ready));
  return (await hold(key, "uploads", arrived(awaited).then(areReady))) && uploadsArrive(key);
}

/** False if the run is stopped or fails, after which the user may want something else. */
export async function runIsDone(id: string): Promise<boolean> {
  const observer = new QueryObserver(queryClient, { ...conversationQuery(id), refetchOnMount: "always" });
  const ended = new Promise<boolean>((resolve) =>
    observer.subscribe(({ data, isFetchedAfterMount }) => {
      if (!isFetchedAfterMount || !data || data.status === "running" || data.status === "waiting") return;
      resolve(data.status === "done");
    }),
  );
  return hold(id, "run", ended).finally(() => observer.destroy());
}
