import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, body } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import type { Row } from "./rows";

const LIMIT = 200;

const asRows = (found: Schemas["FoundFile"][]): Row[] =>
  found.map((file, index) => ({ ...file, depth: 0, position: index + 1, siblings: found.length }));

export function useFound(conversation: string, query: string) {
  return useQuery({
    queryKey: ["found", conversation, query],
    queryFn: ({ signal }) =>
      body(
        api.GET("/api/workspace/find", { params: { query: { conversation, query, limit: LIMIT } }, signal }),
      ),
    select: asRows,
    enabled: query !== "",
    staleTime: 0,
    placeholderData: query ? keepPreviousData : undefined,
  });
}
