import { useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { CHANGES, type RunName } from "./changes";
import type { Direction } from "./restoring";

export function useRestore({ conversation: id, run }: RunName, direction: Direction) {
  return useMutation({
    mutationFn: (request: Schemas["RestoreRequest"]) =>
      body(
        api.POST(`/api/conversations/{id}/${direction}`, {
          params: { path: { id } },
          body: { ...request, run },
        }),
      ),
    // Other runs may have changed the same files.
    onSettled: () => void refresh(CHANGES),
  });
}
