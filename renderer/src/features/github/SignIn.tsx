import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Refusal } from "../../api/refusal";
import type { Schemas } from "../../api/types";
import { useNavigation } from "../../app/navigation";
import { Button } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { useChange } from "./queries";

const LINK = { target: "_blank", rel: "noreferrer", className: "text-accent text-sm underline" };

function DeviceCode({ device }: { device: Schemas["DeviceSignIn"] }) {
  const { t } = useTranslation();
  const cancel = useChange();
  return (
    <div className="flex flex-col gap-2 rounded-lg border bg-raised p-3">
      <p className="text-sm text-soft">{t("github.enterCode")}</p>
      <div className="flex flex-wrap items-center gap-2">
        <code className="select-all font-semibold text-xl tracking-widest">{device.code}</code>
        <CopyButton text={device.code} label={t("github.copyCode")} />
        <a href={device.url} {...LINK}>
          {t("github.open")}
        </a>
        <Button className="ms-auto" onClick={() => cancel.mutate(() => api.DELETE("/api/github/device"))}>
          {t("common.cancel")}
        </Button>
      </div>
      <ProblemNotice error={cancel.error} />
    </div>
  );
}

export function SignIn({ state: { device, settings } }: { state: Schemas["GitHubState"] }) {
  const { t } = useTranslation();
  const [withToken, withCode] = [useChange(), useChange()];
  const wanted = useNavigation(({ id }) => id === "github");
  if (device && !device.problem) return <DeviceCode device={device} />;
  const ended = device?.problem ? new Refusal(device.problem) : null;
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const token = String(new FormData(event.currentTarget).get("token"));
        withCode.reset();
        withToken.mutate(() => api.PUT("/api/github/token", { body: { token } }));
      }}
    >
      <Field label={t("github.token")}>
        {(control) => (
          <div className="flex gap-2">
            <Input {...control} name="token" type="password" required autoFocus={wanted} />
            <Button type="submit" look="primary" busy={withToken.isPending}>
              {t("github.signIn")}
            </Button>
          </div>
        )}
      </Field>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <a href={`${settings.url}/settings/tokens`} {...LINK}>
          {t("github.makeToken")}
        </a>
        {settings.client_id && (
          <Button
            busy={withCode.isPending}
            onClick={() => {
              withToken.reset();
              withCode.mutate(() => api.POST("/api/github/device", { body: {} }));
            }}
          >
            {t("github.withCode")}
          </Button>
        )}
      </div>
      {!settings.client_id && <p className="text-faint text-xs">{t("github.noApp")}</p>}
      <ProblemNotice error={withToken.error ?? withCode.error ?? ended} />
    </form>
  );
}
