import { BookOpen } from "lucide-react";
import type { Feature } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { i18n } from "../../locales/i18n";
import { settingsPage } from "../settings/settingsPage";

export const skills: Feature = {
  name: "skills",
  pages: {
    skills: settingsPage(
      { order: 37, icon: BookOpen, title: (t) => t("skills.title") },
      async () => (await import("./LibraryPage")).LibraryPage,
    ),
  },
  actions: { skills: { icon: BookOpen, title: () => i18n.t("skills.open"), run: () => navigate("skills") } },
  tools: {
    load_skill: { icon: BookOpen, subject: "name" },
    find_skills: { icon: BookOpen, subject: "query" },
  },
};
