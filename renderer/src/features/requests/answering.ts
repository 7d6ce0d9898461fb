import { useMutation } from "@tanstack/react-query";
import { socket } from "../../api/connection";
import { refresh, requestsQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";

type Answer = Pick<Schemas["Answer"], "accept"> & Partial<Schemas["Answer"]>;

export function useAnswering(request: string) {
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: (answer: Answer) =>
      socket.send({ type: "answer", request, answer: { scope: "once", text: "", ...answer } }),
    onSettled: () => void refresh(requestsQuery.queryKey),
  });
  return { answer: mutate, sent: isPending || isSuccess, error };
}
