import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { setupQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../ui/Loaded";

export function WithSetup({ children }: { children: (setup: Schemas["Setup"]) => ReactNode }) {
  return <Loaded query={useQuery(setupQuery)}>{children}</Loaded>;
}
