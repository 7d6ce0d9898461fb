import { queryOptions, useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";

const DOWNLOAD_POLL_MS = 500;

export const browserQuery = queryOptions({
  queryKey: ["browser"],
  queryFn: () => body(api.GET("/api/browser")),
  staleTime: 0,
  refetchInterval: ({ state: { data } }) =>
    data?.download && !data.download.problem ? DOWNLOAD_POLL_MS : false,
});

export function useChange() {
  return useMutation({
    mutationFn: (change: () => Promise<unknown>) => change().then(() => refresh(browserQuery.queryKey)),
  });
}
