import type { Feature } from "../../app/feature";
import { GoalCard } from "./GoalCard";

export const goal: Feature = { name: "goal", dock: GoalCard };
