import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, body } from "../../../api/client";
import { OF_ONE_STAMP, params, type Shown } from "../file";

const PAGE = 100;

function rowsQuery(file: Shown, table: boolean, start: number, count: number) {
  return queryOptions({
    queryKey: ["fileRows", file.conversation, file.path, file.facts.stamp, table, start, count],
    queryFn: async ({ signal }) => ({
      start,
      ...(await body(
        api.GET("/api/conversations/{id}/preview/rows", { ...params(file, { table, start, count }), signal }),
      )),
    }),
    placeholderData: keepPreviousData,
    ...OF_ONE_STAMP,
  });
}

/** The first rows, and the number of all: an estimate, until the count that follows them is in. */
export function useHead(file: Shown, table: boolean) {
  const head = useQuery(rowsQuery(file, table, 0, 2 * PAGE));
  const count = useQuery({
    queryKey: ["fileRowCount", file.conversation, file.path, file.facts.stamp, table],
    queryFn: () => body(api.GET("/api/conversations/{id}/preview/count", params(file, { table }))),
    enabled: head.data?.counted === false,
    placeholderData: keepPreviousData,
    ...OF_ONE_STAMP,
  });
  const exact = head.data?.counted ? head.data.total : count.data;
  return { head, total: exact ?? head.data?.total ?? 0, counted: exact !== undefined, error: count.error };
}

/** The rows in view and some on either side, so that steady scrolling finds them there already. */
export function useRowsAround(file: Shown, table: boolean, first: number, count: number) {
  const start = Math.max(0, Math.round(first / PAGE) - 1) * PAGE;
  return useQuery(rowsQuery(file, table, start, Math.min(1000, (2 + Math.floor(count / (PAGE / 2))) * PAGE)));
}
