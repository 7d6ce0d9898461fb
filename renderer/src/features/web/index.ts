import { Globe, GraduationCap, Search, TrendingUp } from "lucide-react";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";

export const web: Feature = {
  name: "web",
  pages: {
    web: settingsPage(
      { order: 39, icon: Search, title: (t) => t("web.title") },
      async () => (await import("./WebPage")).WebPage,
    ),
  },
  tools: {
    web_search: { icon: Search, subject: "query" },
    web_fetch: { icon: Globe, subject: "url" },
    arxiv_search: { icon: GraduationCap, subject: "query" },
    trending_repos: { icon: TrendingUp, subject: "language" },
  },
};
