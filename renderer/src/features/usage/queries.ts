import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { budgetQuery } from "../../api/budget";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";

export type Grouping = "day" | "user" | "conversation" | "model" | "tool";

/** Runs may be spending while the page is open. */
const CURRENT = { staleTime: 0, refetchInterval: 30_000 };

export function useUsage(by: Grouping, days: number, limit?: number) {
  const query = { by, days, limit };
  return useQuery({
    ...CURRENT,
    queryKey: ["usage", query],
    queryFn: async () => ({ by, ...(await body(api.GET("/api/usage", { params: { query } }))) }),
    placeholderData: keepPreviousData,
  });
}

export function useCurrentBudgets() {
  return useQuery({ ...budgetQuery, ...CURRENT });
}

export function useChangeBudgets() {
  return useMutation({
    mutationFn: (changes: Schemas["BudgetSettings"]) => body(api.PATCH("/api/budget", { body: changes })),
    onSuccess(budgets) {
      queryClient.setQueryData(budgetQuery.queryKey, budgets);
      queryClient.removeQueries({ queryKey: ["usage"] });
    },
  });
}
