import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { refresh, setupQuery } from "../../api/queries";

// Under the set-up's key, so that whatever refreshes that, such as a download, refreshes these too.
export const libraryQuery = queryOptions({
  queryKey: [...setupQuery.queryKey, "library"],
  queryFn: () => body(api.GET("/api/models")),
});

export const foundQuery = queryOptions({
  queryKey: ["found"],
  queryFn: () => body(api.POST("/api/setup/detect", { body: {} })),
});

export const refreshModels = () => refresh(setupQuery.queryKey);
