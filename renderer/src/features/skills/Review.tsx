import { useMutation } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Button, IconButton } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { Checkbox } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Files } from "./Files";
import { changing } from "./queries";
import { Sheet } from "./Sheet";

interface Props {
  offer: Schemas["SkillOffer"];
  onBack: () => void;
  onClose: () => void;
}

/** What a source holds, before any of it is installed. */
export function Review({ offer: { id, digest, warning, skills }, onBack, onClose }: Props) {
  const { t } = useTranslation();
  const say = useWords();
  const path = { id };
  const [names, setNames] = useState(skills.filter(({ fault }) => !fault).map(({ name }) => name));
  const [opened, setOpened] = useState(skills.length === 1 ? skills[0]?.name : undefined);
  const installing = useMutation({
    mutationFn: () =>
      changing(api.POST("/api/skill-offers/{id}/install", { params: { path }, body: { digest, names } })),
    onSuccess: onClose,
  });
  const discard = (then: () => void) => () => {
    // The backend sweeps away what is left.
    if (!installing.isPending) api.DELETE("/api/skill-offers/{id}", { params: { path } }).catch(() => {});
    then();
  };
  const read = (file: string) =>
    body(api.GET("/api/skill-offers/{id}/file", { params: { path, query: { file } } }));
  const buttons = (
    <>
      {skills.length > 1 && (
        <Button look="quiet" className="me-auto" disabled={names.length === 0} onClick={() => setNames([])}>
          {t("skills.chooseNone")}
        </Button>
      )}
      <Button onClick={discard(onBack)}>{t("skills.back")}</Button>
      <Button type="submit" look="primary" disabled={names.length === 0} busy={installing.isPending}>
        {t("skills.install", { number: names.length })}
      </Button>
    </>
  );
  return (
    <Sheet
      title={t("skills.reviewTitle")}
      buttons={buttons}
      onSubmit={installing.mutate}
      onClose={discard(onClose)}
    >
      <p className="text-soft">{t("skills.reviewLead")}</p>
      {warning && <Caution>{say(warning)}</Caution>}
      <ProblemNotice error={installing.error} />
      <ul className="divide-y rounded-lg border">
        {skills.map(({ name, description, fault, replaces, files }) => (
          <li key={name} className="flex flex-col gap-2 px-3 pt-1 pb-3">
            <div>
              <div className="flex items-center gap-2">
                <Checkbox
                  className="font-medium"
                  disabled={fault !== null}
                  checked={names.includes(name)}
                  onChange={({ target }) =>
                    setNames(target.checked ? [...names, name] : names.filter((other) => other !== name))
                  }
                >
                  {name}
                </Checkbox>
                {replaces && <span className="text-warn text-xs">{t("skills.replaces")}</span>}
                <IconButton
                  icon={ChevronRight}
                  label={t("skills.showFiles", { name })}
                  aria-expanded={opened === name}
                  className="ms-auto -me-2 aria-expanded:rotate-90"
                  onClick={() => setOpened(opened === name ? undefined : name)}
                />
              </div>
              <p className={`line-clamp-3 ps-6 ${fault ? "text-bad" : "text-soft"}`}>
                {say(fault ?? description)}
              </p>
            </div>
            {opened === name && <Files of={id} files={files} read={read} />}
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
