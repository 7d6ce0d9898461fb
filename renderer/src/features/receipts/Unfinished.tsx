import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { ProblemNotice } from "../../ui/ProblemNotice";
import type { RunName } from "./changes";
import type { Direction } from "./restoring";
import { useRestore } from "./useRestore";

export function Unfinished({ of, direction }: { of: RunName; direction: Direction }) {
  const { t } = useTranslation();
  const finish = useRestore(of, direction);
  return (
    <div className="flex flex-col gap-2 px-4 py-2.5">
      <Caution>
        {t(`restore.${direction}Unfinished`)}
        <Button busy={finish.isPending} onClick={() => finish.mutate({})}>
          {t("restore.finish")}
        </Button>
      </Caution>
      <ProblemNotice error={finish.error} />
    </div>
  );
}
