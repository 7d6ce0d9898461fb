import { queryOptions } from "@tanstack/react-query";
import { api, body } from "./client";

export const budgetQuery = queryOptions({
  queryKey: ["budget"],
  queryFn: () => body(api.GET("/api/budget")),
});
