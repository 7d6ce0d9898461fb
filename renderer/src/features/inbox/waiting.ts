import { useQuery } from "@tanstack/react-query";
import { useConnection } from "../../api/connection";
import { requestsQuery } from "../../api/queries";

export function useWaiting() {
  const enabled = useConnection((connection) => connection.phase === "online");
  return useQuery({ ...requestsQuery, enabled });
}
