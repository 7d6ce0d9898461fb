import { ScrollText, Shield } from "lucide-react";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";
import { SandboxNote } from "./SandboxNote";
import { ServerLinks } from "./ServerLinks";
import { TrustPicker } from "./TrustPicker";

export const safety: Feature = {
  name: "safety",
  pages: {
    safety: settingsPage(
      { order: 40, icon: Shield, title: (t) => t("safety.title") },
      async () => (await import("./SafetyPage")).SafetyPage,
    ),
    audit: settingsPage(
      { order: 45, icon: ScrollText, title: (t) => t("audit.title") },
      async () => (await import("./AuditPage")).AuditPage,
    ),
  },
  composerControl: TrustPicker,
  composerNote: SandboxNote,
  offer: ServerLinks,
};
