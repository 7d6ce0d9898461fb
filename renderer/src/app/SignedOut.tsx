import { useTranslation } from "react-i18next";
import { CopyButton } from "../ui/CopyButton";
import { ProblemNotice } from "../ui/ProblemNotice";
import { Splash } from "../ui/Splash";

const COMMAND = "deskhand link";

export function SignedOut({ refusal }: { refusal: Error | null }) {
  const { t } = useTranslation();
  return (
    <main className="flex h-dvh">
      <Splash title={t("connection.signedOut")} lead={t("connection.signedOutLead")}>
        <div className="mb-3 flex h-10 items-center justify-between rounded-lg border bg-sunken ps-3 pe-1">
          <code className="text-sm">{COMMAND}</code>
          <CopyButton text={COMMAND} label={t("common.copy")} />
        </div>
        <ProblemNotice error={refusal} />
      </Splash>
    </main>
  );
}
