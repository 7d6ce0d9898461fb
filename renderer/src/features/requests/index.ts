import { MessageCircleQuestionMark } from "lucide-react";
import type { Feature } from "../../app/feature";
import { ApprovalCard } from "./ApprovalCard";
import { QuestionCard } from "./QuestionCard";
import { StepLimitCard } from "./StepLimitCard";

export const requests: Feature = {
  name: "requests",
  tools: { ask_user: { icon: MessageCircleQuestionMark, subject: "question" } },
  requestCards: { approval: ApprovalCard, question: QuestionCard, step_limit: StepLimitCard },
};
