import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { ProblemNotice } from "../../ui/ProblemNotice";
import type { RunName } from "./changes";
import { candidates, type Direction, type Restoring } from "./restoring";
import { useRestore } from "./useRestore";

interface Props {
  of: RunName;
  direction: Direction;
  files: Schemas["ChangedFile"][];
  onRestore: (restoring: Restoring) => void;
}

export function Unfinished({ of, direction, files, onRestore }: Props) {
  const { t } = useTranslation();
  const settle = useRestore(of, direction);
  // It may have been meant for only some of the files, so any that are left get a preview.
  const finish = () =>
    candidates(files, { direction }).length > 0 ? onRestore({ direction }) : settle.mutate({});
  return (
    <div className="flex flex-col gap-2 px-4 py-2.5">
      <Caution>
        {t(`restore.${direction}Unfinished`)}
        <Button busy={settle.isPending} onClick={finish}>
          {t("restore.finish")}
        </Button>
      </Caution>
      <ProblemNotice error={settle.error} />
    </div>
  );
}
