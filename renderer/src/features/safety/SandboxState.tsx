import { useMutation, useQuery } from "@tanstack/react-query";
import { ShieldAlert, ShieldCheck } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { sandboxQuery } from "./queries";

export function SandboxState() {
  const { t } = useTranslation();
  const say = useWords();
  const test = useMutation({
    mutationFn: () => body(api.POST("/api/sandbox/test")),
    onSuccess: (status) => queryClient.setQueryData(sandboxQuery.queryKey, status),
  });
  return (
    <>
      <Loaded query={useQuery(sandboxQuery)}>
        {({ name, works, problem }) => (
          <div
            className={`flex items-start gap-2.5 rounded-lg border p-3 text-sm ${works ? "" : "border-warn/25 bg-warn-wash"}`}
          >
            {works ? (
              <ShieldCheck className="mt-0.5 text-good" />
            ) : (
              <ShieldAlert className="mt-0.5 text-warn" />
            )}
            <div role="status" className="wrap-anywhere min-w-0 flex-1">
              <p className="font-medium">{t(works ? "sandbox.works" : "sandbox.broken")}</p>
              <p className="text-soft">
                {problem
                  ? say(problem)
                  : t(test.isSuccess ? "sandbox.passedNow" : "sandbox.passed", { name })}
              </p>
            </div>
            <Button busy={test.isPending} onClick={() => test.mutate()}>
              {t("sandbox.test")}
            </Button>
          </div>
        )}
      </Loaded>
      <ProblemNotice error={test.error} />
    </>
  );
}
