import { ListChecks } from "lucide-react";
import type { Feature } from "../../app/feature";
import { TodoDock } from "./TodoDock";

export const todo: Feature = { name: "todo", tools: { todo: { icon: ListChecks } }, dock: TodoDock };
