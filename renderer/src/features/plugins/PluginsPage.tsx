import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { AddForm } from "./AddForm";
import { PluginRow } from "./PluginRow";
import { pluginsQuery } from "./queries";

export function PluginsPage() {
  const { t } = useTranslation();
  const query = useQuery({ ...pluginsQuery, staleTime: 0 });
  return (
    <SettingsColumn title={t("plugins.title")}>
      <Section title={t("plugins.yours")} lead={t("plugins.lead")}>
        <Loaded query={query}>
          {(plugins) =>
            plugins.length === 0 ? (
              <p className="text-sm text-soft">{t("plugins.none")}</p>
            ) : (
              <ul className="divide-y rounded-lg border bg-raised">
                {plugins.map((plugin) => (
                  <PluginRow key={plugin.id} plugin={plugin} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Section>
      <Section title={t("plugins.add")} lead={t("plugins.addLead")}>
        <AddForm />
      </Section>
    </SettingsColumn>
  );
}
