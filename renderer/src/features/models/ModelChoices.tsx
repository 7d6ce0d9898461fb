import { useQuery } from "@tanstack/react-query";
import { ChevronDown, RefreshCw } from "lucide-react";
import { Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { useSlot } from "../../app/feature";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Spinner } from "../../ui/Spinner";
import { FoundRow } from "./FoundRow";
import { ModelForm } from "./ModelForm";
import { foundQuery } from "./queries";

/** Every way to a first model. */
export function ModelChoices({ setup }: { setup: Schemas["Setup"] }) {
  const { t } = useTranslation();
  const found = useQuery(foundQuery);
  const sources = useSlot("modelSource");
  // Once shown they stay, so that a server that turns up later takes no half-filled form away.
  const [others, setOthers] = useState(setup.model !== null);
  if (!others && !found.isPending && !found.data?.some(({ variable, models }) => variable || models.length))
    setOthers(true);
  return (
    <div className="flex flex-col gap-6">
      {setup.model && setup.problem && <ProblemNotice error={new Refusal(setup.problem)} />}
      <section aria-label={t("models.found")} className="flex flex-col gap-2">
        <div className="flex h-8 items-center gap-2 text-sm">
          {found.data?.length ? (
            <h2 className="flex-1 font-semibold text-base">{t("models.found")}</h2>
          ) : (
            <p role="status" className="flex-1 text-faint">
              {t(found.isPending ? "models.looking" : "models.foundNothing")}
            </p>
          )}
          <Button look="quiet" disabled={found.isFetching} onClick={() => found.refetch()}>
            {found.isFetching ? <Spinner /> : <RefreshCw />}
            {t("models.lookAgain")}
          </Button>
        </div>
        <ProblemNotice error={found.error} />
        {!!found.data?.length && (
          <ul className="divide-y rounded-lg border bg-raised">
            {found.data.map((one, index) => (
              <FoundRow key={one.provider} found={one} first={index === 0} />
            ))}
          </ul>
        )}
      </section>
      {others ? (
        <>
          <Suspense>
            {sources.map(({ name, Part }) => (
              <Part key={name} />
            ))}
          </Suspense>
          <section aria-label={t("models.connect")} className="flex flex-col gap-3 border-t pt-6">
            <h2 className="font-semibold">{t("models.connect")}</h2>
            <ModelForm setup={setup} main saveLabel={t("onboarding.saveModel")} />
          </section>
        </>
      ) : (
        !found.isPending && (
          <Button look="quiet" className="-ms-2 self-start" onClick={() => setOthers(true)}>
            {t("models.otherWays")}
            <ChevronDown />
          </Button>
        )
      )}
    </div>
  );
}
