import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { setupQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Loading } from "../../ui/Loading";
import { ProblemNotice } from "../../ui/ProblemNotice";

export function WithSetup({ children }: { children: (setup: Schemas["Setup"]) => ReactNode }) {
  const { t } = useTranslation();
  const { data, error, refetch } = useQuery(setupQuery);
  if (data) return children(data);
  if (!error) return <Loading />;
  return (
    <div className="m-auto max-w-lg p-4">
      <ProblemNotice error={error}>
        <Button onClick={() => refetch()}>{t("common.tryAgain")}</Button>
      </ProblemNotice>
    </div>
  );
}
