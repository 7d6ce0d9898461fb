import { ChartColumn, Wallet } from "lucide-react";
import type { Feature } from "../../app/feature";
import { settingsPage } from "../settings/settingsPage";
import { BudgetCard } from "./BudgetCard";
import { BudgetOffer } from "./BudgetOffer";

export const usage: Feature = {
  name: "usage",
  pages: {
    usage: settingsPage(
      { order: 50, icon: ChartColumn, title: (t) => t("usage.title") },
      async () => (await import("./UsagePage")).UsagePage,
    ),
    budgets: settingsPage(
      { order: 55, icon: Wallet, title: (t) => t("budgets.title") },
      async () => (await import("./BudgetsPage")).BudgetsPage,
    ),
  },
  suggestion: BudgetOffer,
  requestCards: { budget: BudgetCard },
};
