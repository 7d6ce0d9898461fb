import { CircleDot, FolderGit2, GitPullRequest } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "../../app/feature";

const TOOLS = [
  [FolderGit2, "repo repos search file list releases commits commit runs run projects status"],
  [CircleDot, "issue issues create_issue comment label close"],
  [GitPullRequest, "pull pulls create_pull merge"],
] as const;

export const github: Feature = {
  name: "github",
  tools: Object.fromEntries(
    TOOLS.flatMap(([icon, names]) => names.split(" ").map((name) => [`github_${name}`, { icon }])),
  ),
  connection: lazy(() => import("./GitHubCard")),
  services: { github: { disconnect: async () => (await import("./queries")).signOut() } },
};
