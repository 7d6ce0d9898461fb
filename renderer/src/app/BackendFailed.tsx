import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { desktop } from "../api/desktop";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Output } from "../ui/Output";
import { Splash } from "../ui/Splash";
import { useSlot } from "./feature";

export function BackendFailed({ log }: { log: string }) {
  const { t } = useTranslation();
  const rescues = useSlot("rescue");
  return (
    <main className="flex h-dvh">
      <Splash title={t("connection.failed")} lead={t("connection.failedLead")}>
        <div className="mb-4 overflow-hidden rounded-lg border bg-sunken">
          <Output text={log} follow />
        </div>
        <div className="flex gap-2">
          <Button look="primary" onClick={() => desktop?.restartBackend()}>
            {t("common.tryAgain")}
          </Button>
          <CopyButton text={log} label={t("connection.copyLog")} />
        </div>
        <Suspense>
          {rescues.map(({ name, Part }) => (
            <Part key={name} />
          ))}
        </Suspense>
      </Splash>
    </main>
  );
}
