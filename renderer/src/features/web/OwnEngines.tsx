import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useChange } from "./queries";

function KeyForm({ name, engine }: { name: "tavily" | "brave"; engine: Schemas["Engine"] }) {
  const { t } = useTranslation();
  const { saved, variable, title } = engine;
  const change = useChange((key: string) =>
    api.PUT("/api/web/keys/{engine}", { params: { path: { engine: name } }, body: { key } }),
  );
  const label = t("web.key", { name: title.en });
  const hint = saved ? t("web.saved") : variable ? t("web.variable", { variable }) : t(`web.${name}`);
  return (
    <form
      aria-label={label}
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        change.mutate(String(new FormData(form).get("key")), { onSuccess: () => form.reset() });
      }}
    >
      <Field label={label} hint={hint}>
        {(control) => (
          <div className="flex gap-2">
            <Input {...control} required type="password" name="key" placeholder={saved ? "••••••••" : ""} />
            <Button type="submit" busy={change.isPending && change.variables !== ""}>
              {t("common.save")}
            </Button>
            {saved && <Button onClick={() => change.mutate("")}>{t("web.remove")}</Button>}
          </div>
        )}
      </Field>
      <ProblemNotice error={change.error} />
    </form>
  );
}

function SearxngForm({ saved, disabled }: { saved: string; disabled: boolean }) {
  const { t } = useTranslation();
  const change = useChange((searxng_url: string) =>
    api.PATCH("/api/web/settings", { body: { searxng_url } }),
  );
  return (
    <form
      aria-label={t("web.searxng")}
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(String(new FormData(event.currentTarget).get("url")));
      }}
    >
      <Field label={t("web.searxng")} hint={t(saved ? "web.searxngInUse" : "web.searxngHint")}>
        {(control) => (
          <div className="flex gap-2">
            <Input
              {...control}
              key={saved}
              type="url"
              name="url"
              disabled={disabled}
              defaultValue={saved}
              placeholder="http://localhost:8888"
            />
            <Button type="submit" disabled={disabled} busy={change.isPending}>
              {t("common.save")}
            </Button>
          </div>
        )}
      </Field>
      <ProblemNotice error={change.error} />
    </form>
  );
}

export function OwnEngines({ state }: { state: Schemas["WebState"] }) {
  return (
    <>
      <SearxngForm saved={state.settings.searxng_url ?? ""} disabled={!state.can_change} />
      {(["tavily", "brave"] as const).map((name) => {
        const engine = state.engines.find((other) => other.name === name);
        return engine && <KeyForm key={name} name={name} engine={engine} />;
      })}
    </>
  );
}
