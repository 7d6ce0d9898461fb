import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Schemas } from "../../api/types";

export type Skill = Schemas["SkillInfo"];

/** Skills are files, which any editor may change while the page is open. */
const RELOAD_MS = 3000;

export const skillsQuery = (folder: string) =>
  queryOptions({
    queryKey: ["skills", folder],
    queryFn: () => body(api.GET("/api/skills", { params: { query: { folder } } })),
    staleTime: 0,
    refetchInterval: RELOAD_MS,
  });

export const which = ({ name, path }: Skill, folder: string) => ({ path: { name }, query: { folder, path } });

export async function changing(change: Promise<unknown>): Promise<void> {
  await change;
  await refresh(["skills"]);
}
