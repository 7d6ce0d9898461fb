import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, body } from "../../api/client";
import { socket } from "../../api/connection";
import { refresh } from "../../api/queries";
import { type Named, params } from "./file";
import { fileName, folderOf } from "./fileName";

/** What the file is now. A hidden tab watches nothing, and catches up when it is shown. */
export function useFacts({ conversation, path }: Named, active: boolean) {
  const query = useQuery({
    queryKey: ["fileFacts", conversation, path],
    queryFn: () => body(api.GET("/api/conversations/{id}/preview", params({ conversation, path }))),
    gcTime: 0,
  });
  // For a link, it is the file at its end that changes.
  const real = query.data?.path ?? path;
  useEffect(() => {
    if (!active) return;
    const view = socket.live<{ paths: string[]; stamps: object }>(
      "folder",
      { conversation, folders: [folderOf(real)] },
      {
        onData({ paths, stamps }) {
          if (Object.keys(stamps).length > 0 || paths.map(fileName).includes(fileName(real)))
            void refresh(["fileFacts", conversation, path]);
        },
      },
    );
    return view.close;
  }, [conversation, path, real, active]);
  return query;
}
