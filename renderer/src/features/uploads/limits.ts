import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";

export const limitsQuery = queryOptions({
  queryKey: ["uploadLimits"],
  queryFn: () => body(api.GET("/api/uploads/limits")),
  staleTime: Number.POSITIVE_INFINITY,
});
