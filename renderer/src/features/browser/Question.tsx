import { lazy, Suspense } from "react";
import type { RequestCardProps } from "../../app/feature";
import { QuestionCard } from "../requests/QuestionCard";

const HandOverCard = lazy(() => import("./HandOverCard"));

/** A hand-over is a question with this one field, so that the terminal can ask it too. */
export function Question(props: RequestCardProps<"question">) {
  if (props.request.fields[0]?.name !== "browser_handed_back") return <QuestionCard {...props} />;
  return (
    <Suspense>
      <HandOverCard {...props} />
    </Suspense>
  );
}
