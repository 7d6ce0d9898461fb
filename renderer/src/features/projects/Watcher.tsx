import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useEffect, useLayoutEffect } from "react";
import { useConnection } from "../../api/connection";
import {
  conversationQuery,
  conversationsQuery,
  projectsQuery,
  queryClient,
  refresh,
} from "../../api/queries";
import { Refusal } from "../../api/refusal";
import { useNavigation } from "../../app/navigation";
import { forget } from "./keeping";
import { addTab, markSeen, onScreen, useOpenTabs } from "./openTabs";
import { useOverlays } from "./overlays";

const OpenOverlay = lazy(() => import("./OpenOverlay"));

/** Gives the conversation on screen a tab, and closes the tabs of those that have been deleted. */
function useTabsKept(): void {
  const current = useNavigation(onScreen);
  const open = useOpenTabs((tabs) => tabs.open);
  const enabled = useConnection((connection) => connection.phase === "online");
  const all = useQuery({ ...conversationsQuery, enabled }).data;

  useLayoutEffect(() => {
    if (current) addTab(current);
  }, [current]);
  useEffect(() => {
    const shown = all?.find(({ id }) => id === current);
    if (shown) markSeen(shown);
  }, [all, current]);
  useEffect(() => {
    // One that has only just begun is not in the list yet either.
    for (const id of open.filter((id) => all?.every((each) => each.id !== id))) {
      queryClient
        .fetchQuery({ ...conversationQuery(id), staleTime: 0 })
        .catch((error) => error instanceof Refusal && error.status === 404 && forget(id));
    }
  }, [all, open]);
}

/** The backend sends no news of a project that the CLI changed, or whose folder has gone. */
function useProjectsKept(): void {
  useEffect(() => {
    const look = () => void refresh(projectsQuery.queryKey);
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, []);
}

export function Watcher() {
  useProjectsKept();
  useTabsKept();
  const wanted = useOverlays(({ overlay, notice }) => overlay !== null || notice !== null);
  return <Suspense>{wanted && <OpenOverlay />}</Suspense>;
}
