import { useMutation, useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient, refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

export type Status = Schemas["GitStatus"];
export type Change = Schemas["GitChange"];
export interface Shown {
  path: string;
  staged: boolean;
}

// Asking git is cheaper than watching a whole tree, and it also sees commits made elsewhere.
const REFRESH_MS = 1500;

export const of = (id: string) => ({ params: { path: { id } } });

export function useStatus(conversation: string, active: boolean) {
  return useQuery({
    queryKey: ["git", conversation, "status"],
    queryFn: () => body(api.GET("/api/conversations/{id}/git", of(conversation))),
    enabled: active,
    staleTime: 0,
    refetchInterval: REFRESH_MS,
  });
}

export function useDiff(id: string, query: Shown, active: boolean) {
  return useQuery({
    queryKey: ["git", id, "diff", query],
    queryFn: () => body(api.GET("/api/conversations/{id}/git/diff", { params: { path: { id }, query } })),
    enabled: active,
    staleTime: 0,
    refetchInterval: 2 * REFRESH_MS,
  });
}

/** Something done to the repository, whose answer is the status that it leaves. */
export function useGitAction<Input = void>(
  conversation: string,
  act: (input: Input) => Promise<{ data?: Status | null }>,
) {
  const queryKey = ["git", conversation, "status"];
  return useMutation({
    mutationFn: (input: Input) => body(act(input)),
    async onSuccess(status) {
      await queryClient.cancelQueries({ queryKey });
      queryClient.setQueryData(queryKey, status);
    },
    onError: () => refresh(queryKey),
  });
}
