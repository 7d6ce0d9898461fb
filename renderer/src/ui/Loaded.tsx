import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { Loading } from "./Loading";
import { ProblemNotice } from "./ProblemNotice";

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children: (data: Data) => ReactNode;
}

/** A query's data once it is there, and until then its wait or its failure. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: Props<Data>) {
  const { t } = useTranslation();
  if (data !== undefined) return children(data);
  if (!error) return <Loading />;
  return (
    <div className="m-auto max-w-lg p-4">
      <ProblemNotice error={error}>
        <Button onClick={() => refetch()}>{t("common.tryAgain")}</Button>
      </ProblemNotice>
    </div>
  );
}
