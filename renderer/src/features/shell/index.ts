import { Code, SquareTerminal } from "lucide-react";
import type { Feature } from "../../app/feature";
import { RunningJobs } from "./RunningJobs";

export const shell: Feature = {
  name: "shell",
  offer: RunningJobs,
  tools: {
    shell: { icon: SquareTerminal, subject: "command" },
    python: { icon: Code, subject: "code" },
  },
};
