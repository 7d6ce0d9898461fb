import { useMutation } from "@tanstack/react-query";
import { ArrowUp, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { IconButton } from "../../ui/Button";
import { Field, Select } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { refreshModels } from "./queries";

export function RolesForm({ library }: { library: Schemas["ModelLibrary"] }) {
  const { t } = useTranslation();
  const change = useMutation({
    mutationFn: (body: Schemas["Roles"]) => api.PATCH("/api/models/roles", { body }),
    onSuccess: refreshModels,
  });
  const roles = { ...library.roles, ...(change.isPending && change.variables) };
  const { fallbacks = [] } = roles;
  const names = library.models.map(({ id }) => id);
  const spare = names.filter((name) => name !== roles.main && !fallbacks.includes(name));
  const without = (name: string) => fallbacks.filter((other) => other !== name);
  const raised = (name: string, index: number) => {
    const others = without(name);
    return [...others.slice(0, index - 1), name, ...others.slice(index - 1)];
  };
  const options = (offered: string[]) => offered.map((name) => <option key={name}>{name}</option>);
  return (
    <>
      {(["main", "fast", "vision"] as const).map((role) => (
        <Field
          key={role}
          label={t(`models.${role}`)}
          hint={
            role === "main" && library.overriding
              ? t("models.overriding", { model: library.overriding })
              : t(`models.${role}Hint`)
          }
        >
          {(control) => (
            <Select
              {...control}
              value={roles[role] ?? ""}
              onChange={(event) => change.mutate({ [role]: event.target.value || null })}
            >
              {(role !== "main" || !roles.main) && (
                <option value="">{t(role === "fast" ? "models.automatic" : "models.noneChosen")}</option>
              )}
              {options(names)}
            </Select>
          )}
        </Field>
      ))}
      <Field label={t("models.fallbacks")} hint={t("models.fallbacksHint")}>
        {(control) => (
          <>
            {fallbacks.length > 0 && (
              <ol className="divide-y rounded-lg border text-sm">
                {fallbacks.map((name, index) => (
                  <li key={name} className="flex items-center ps-2.5">
                    <span className="w-5 text-faint tabular-nums">{index + 1}</span>
                    <span className="flex-1 truncate">{name}</span>
                    {index > 0 && (
                      <IconButton
                        icon={ArrowUp}
                        label={t("models.raise", { name })}
                        onClick={() => change.mutate({ fallbacks: raised(name, index) })}
                      />
                    )}
                    <IconButton
                      icon={X}
                      label={t("models.removeNamed", { name })}
                      onClick={() => change.mutate({ fallbacks: without(name) })}
                    />
                  </li>
                ))}
              </ol>
            )}
            <Select
              {...control}
              value=""
              disabled={spare.length === 0}
              onChange={(event) => change.mutate({ fallbacks: [...fallbacks, event.target.value] })}
            >
              <option value="">{t(spare.length ? "models.addFallback" : "models.noSpare")}</option>
              {options(spare)}
            </Select>
          </>
        )}
      </Field>
      <ProblemNotice error={change.error} />
    </>
  );
}
