import { ArrowUp } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { IconButton } from "../../ui/Button";
import { Checkbox } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useChange } from "./queries";

type Name = NonNullable<Schemas["WebSettings"]["engines"]>[number];

export function FreeEngines({ state }: { state: Schemas["WebState"] }) {
  const { t } = useTranslation();
  const say = useWords();
  const [wanted, setWanted] = useState<Name[]>();
  const change = useChange(
    (engines: Name[]) => api.PATCH("/api/web/settings", { body: { engines } }),
    "engines",
  );
  const chosen = wanted ?? state.settings.engines ?? [];
  const choose = (engines: Name[]) => {
    setWanted(engines);
    change.mutate(engines, { onSettled: () => setWanted(undefined) });
  };
  const place = (name: Name) => (chosen.includes(name) ? chosen.indexOf(name) : chosen.length);
  const rows = state.engines
    .flatMap(({ name, title }) =>
      name === "tavily" || name === "brave" || name === "searxng" ? [] : { name, title: say(title) },
    )
    .sort((a, b) => place(a.name) - place(b.name));
  return (
    <fieldset disabled={!state.can_change} className="flex min-w-0 flex-col gap-4">
      <ul className="divide-y rounded-lg border">
        {rows.map(({ name, title }) => {
          const index = chosen.indexOf(name);
          const others = chosen.filter((other) => other !== name);
          return (
            <li key={name} className="flex h-10 items-center gap-2 ps-3 pe-1.5">
              <Checkbox
                className="h-full flex-1"
                checked={index >= 0}
                onChange={({ target }) => choose(target.checked ? [...others, name] : others)}
              >
                {title}
              </Checkbox>
              {index > 0 && (
                <IconButton
                  icon={ArrowUp}
                  label={t("web.earlier", { name: title })}
                  onClick={() => choose(others.toSpliced(index - 1, 0, name))}
                />
              )}
            </li>
          );
        })}
      </ul>
      <ProblemNotice error={change.error} />
    </fieldset>
  );
}
