import { useQuery } from "@tanstack/react-query";
import { type ComponentProps, useId } from "react";
import { useTranslation } from "react-i18next";
import { Checkbox } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { CommandInstaller } from "./CommandInstaller";
import { setupQuery, standingQuery, useHabits, useSetup } from "./queries";
import { ShortcutRecorder } from "./ShortcutRecorder";

function Switch({ hint, ...control }: ComponentProps<"input"> & { hint: string }) {
  const id = useId();
  return (
    <div className="flex flex-col gap-1">
      <Checkbox aria-describedby={id} className="font-medium" {...control} />
      <p id={id} className="ps-6 text-faint text-xs">
        {hint}
      </p>
    </div>
  );
}

function Habit({ name, saved }: { name: "closeToTray" | "notify" | "keepAwake"; saved: boolean }) {
  const { t } = useTranslation();
  const { mutate, isPending, variables } = useHabits();
  return (
    <Switch
      hint={t(`desktop.${name}Hint`)}
      checked={isPending ? variables[name] : saved}
      onChange={({ target }) => mutate({ [name]: target.checked })}
    >
      {t(`desktop.${name}`)}
    </Switch>
  );
}

function StartAtLogin({ saved }: { saved?: boolean }) {
  const { t } = useTranslation();
  const { mutate, isPending, variables, error } = useSetup("/api/desktop/login");
  return (
    <>
      <Switch
        hint={t("desktop.loginHint")}
        disabled={saved === undefined}
        checked={isPending ? variables : !!saved}
        onChange={({ target }) => mutate(target.checked)}
      >
        {t("desktop.login")}
      </Switch>
      <ProblemNotice error={error} />
    </>
  );
}

export function DesktopPage() {
  const { t } = useTranslation();
  const setup = useQuery(setupQuery);
  return (
    <SettingsColumn title={t("desktop.title")}>
      <Loaded query={useQuery(standingQuery)}>
        {({ habits, closing, shortcutWorks }) => (
          <>
            <Section title={t("desktop.background")} lead={t("desktop.backgroundLead")}>
              {closing === "tray" && <Habit name="closeToTray" saved={habits.closeToTray} />}
              {closing === "quit" && (
                <Switch hint={t("desktop.noTray")} disabled checked={false}>
                  {t("desktop.closeToTray")}
                </Switch>
              )}
              <StartAtLogin saved={setup.data?.starts_at_login} />
              <Habit name="notify" saved={habits.notify} />
              <Habit name="keepAwake" saved={habits.keepAwake} />
            </Section>
            <Section title={t("desktop.quickTask")} lead={t("desktop.quickTaskLead")}>
              <ShortcutRecorder keys={habits.shortcut} works={shortcutWorks} />
            </Section>
            <Section title={t("desktop.command")} lead={t("desktop.commandLead")}>
              <Loaded query={setup}>{({ command }) => <CommandInstaller command={command} />}</Loaded>
            </Section>
          </>
        )}
      </Loaded>
    </SettingsColumn>
  );
}
