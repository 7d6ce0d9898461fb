import { useMutation } from "@tanstack/react-query";
import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Button, IconButton } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { summary } from "./facts";
import { OptionsDialog } from "./OptionsDialog";
import { refreshModels } from "./queries";
import { TestResult } from "./TestResult";

export function LibraryRow({
  model,
  library,
}: {
  model: Schemas["LibraryModel"];
  library: Schemas["ModelLibrary"];
}) {
  const { t, i18n } = useTranslation();
  const say = useWords();
  const [editing, setEditing] = useState(false);
  const test = useMutation({
    mutationFn: () => body(api.POST("/api/models/test", { body: { model: model.id } })),
    onSuccess: refreshModels,
  });
  const holders = { ...library.roles, main: library.overriding ?? library.roles.main };
  const roles = (["main", "fast", "vision", "fallbacks"] as const).filter((role) =>
    [holders[role]].flat().includes(model.id),
  );
  const details = [model.model !== model.id && model.model, summary(t, i18n.language, model)].filter(Boolean);
  return (
    <li className="flex flex-col gap-2 py-2 ps-3 pe-2 text-sm">
      <div className="flex items-center gap-1">
        <div className="min-w-0 flex-1 pe-2">
          <p className="flex flex-wrap items-center gap-x-1.5">
            <span className="wrap-anywhere font-medium">{model.id}</span>
            {roles.map((role) => (
              <span key={role} className="rounded bg-accent-wash px-1.5 text-accent text-xs">
                {t(`models.${role}Badge`)}
              </span>
            ))}
          </p>
          <p className="wrap-anywhere text-faint text-xs">
            {details.join(" · ") || (!model.problem && t("models.unknown"))}
          </p>
        </div>
        <Button
          aria-label={t("models.testNamed", { name: model.id })}
          busy={test.isPending}
          onClick={() => test.mutate()}
        >
          {t("models.test")}
        </Button>
        <IconButton
          icon={SlidersHorizontal}
          label={t("models.optionsOf", { name: model.id })}
          onClick={() => setEditing(true)}
        />
      </div>
      {model.problem && test.isIdle && <Caution>{say(model.problem)}</Caution>}
      <TestResult report={test.data} />
      <ProblemNotice error={test.error} />
      {editing && <OptionsDialog model={model} onClose={() => setEditing(false)} />}
    </li>
  );
}
