import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { SafetyLink } from "./SafetyLink";
import { SandboxNote } from "./SandboxNote";
import { ServerLinks } from "./ServerLinks";
import { TrustPicker } from "./TrustPicker";

export const safety: Feature = {
  name: "safety",
  pages: {
    safety: lazy(async () => ({ default: (await import("./SafetyPage")).SafetyPage })),
    audit: lazy(async () => ({ default: (await import("./AuditPage")).AuditPage })),
  },
  sidebar: SafetyLink,
  composerControl: TrustPicker,
  composerNote: SandboxNote,
  offer: ServerLinks,
};
