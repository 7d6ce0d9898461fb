import { Code, SquareTerminal } from "lucide-react";
import type { Feature } from "../../app/feature";

export const shell: Feature = {
  name: "shell",
  tools: {
    shell: { icon: SquareTerminal, subject: "command" },
    python: { icon: Code, subject: "code" },
  },
};
