import { useMutation } from "@tanstack/react-query";
import { KeyRound, Server } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { refreshModels } from "./queries";

export function FoundRow({ found, first }: { found: Schemas["Found"]; first: boolean }) {
  const { t } = useTranslation();
  const [picked, setPicked] = useState<string>();
  const { provider, name, variable, models } = found;
  const model = picked ?? models[0];
  const use = useMutation({
    // With no model named the backend asks the provider, which proves a key before it is relied on.
    mutationFn: () =>
      api.PUT("/api/setup/model", { body: { provider, model: variable ? "" : (model ?? "") } }),
    onSuccess: refreshModels,
  });
  const Icon = variable ? KeyRound : Server;
  const detail = variable
    ? t("models.keyIn", { variable })
    : model
      ? found.base_url.replace(/^\w+:\/\/|\/v1$/g, "")
      : t("models.serverEmpty");
  return (
    <li className="flex flex-col gap-2 py-2.5 ps-3 pe-2.5 text-sm">
      <div className="flex items-center gap-3">
        <Icon className="text-soft" />
        <div className="min-w-0 flex-1">
          <p className="truncate">
            <span className="font-medium">{name}</span>
            {models.length === 1 && <span className="ms-2 text-soft">{model}</span>}
          </p>
          <p className="wrap-anywhere text-faint text-xs">{detail}</p>
        </div>
        {models.length > 1 && (
          <div className="w-2/5">
            <Select
              aria-label={t("models.modelOf", { name })}
              value={model}
              onChange={(event) => setPicked(event.target.value)}
            >
              {models.map((model) => (
                <option key={model}>{model}</option>
              ))}
            </Select>
          </div>
        )}
        <Button
          look={first ? "primary" : "plain"}
          aria-label={t("models.useNamed", { name })}
          disabled={!variable && !model}
          busy={use.isPending}
          onClick={() => use.mutate()}
        >
          {t("models.use")}
        </Button>
      </div>
      <ProblemNotice error={use.error} />
    </li>
  );
}
