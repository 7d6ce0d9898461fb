import { lazy } from "react";
import type { Feature } from "../../app/feature";
import { BudgetCard } from "./BudgetCard";
import { BudgetOffer } from "./BudgetOffer";
import { UsageLink } from "./UsageLink";

export const usage: Feature = {
  name: "usage",
  pages: {
    usage: lazy(async () => ({ default: (await import("./UsagePage")).UsagePage })),
    budgets: lazy(async () => ({ default: (await import("./BudgetsPage")).BudgetsPage })),
  },
  sidebar: UsageLink,
  suggestion: BudgetOffer,
  requestCards: { budget: BudgetCard },
};
