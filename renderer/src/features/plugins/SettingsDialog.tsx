import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Checkbox, Field, Input, Select } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { Permissions } from "./Permissions";
import { changePlugin, type Plugin } from "./queries";

type Setting = Schemas["PluginSetting"];
type Value = Setting["value"];

/** `edit` is what the user has made of it, if anything. Null resets it. */
function SettingField({
  setting,
  edit,
  onEdit,
}: {
  setting: Setting;
  edit?: Value;
  onEdit: (value: Value) => void;
}) {
  const { t } = useTranslation();
  const say = useWords();
  const { type, choices, secret } = setting;
  const value = edit === undefined ? setting.value : edit;
  const hint = setting.description ? say(setting.description) : undefined;
  if (type === "boolean")
    return (
      <div>
        <Checkbox checked={value === true} onChange={(event) => onEdit(event.target.checked)}>
          {say(setting.title)}
        </Checkbox>
        {hint && <p className="ps-6 text-faint text-xs">{hint}</p>}
      </div>
    );
  const saved = secret && setting.is_set && edit === undefined;
  return (
    <Field label={say(setting.title)} hint={hint}>
      {(control) =>
        choices.length > 0 ? (
          <Select {...control} value={String(value ?? "")} onChange={(event) => onEdit(event.target.value)}>
            {value === null && <option value="" />}
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </Select>
        ) : (
          <div className="flex gap-2">
            <Input
              {...control}
              type={secret ? "password" : type === "string" ? "text" : "number"}
              step={type === "number" ? "any" : undefined}
              min={setting.minimum ?? undefined}
              max={setting.maximum ?? undefined}
              placeholder={saved ? t("plugins.secretSaved") : undefined}
              defaultValue={String(setting.value ?? "")}
              onChange={({ target }) =>
                onEdit(type === "string" ? target.value : target.value ? target.valueAsNumber : null)
              }
            />
            {saved && <Button onClick={() => onEdit(null)}>{t("plugins.clear")}</Button>}
          </div>
        )
      }
    </Field>
  );
}

export function SettingsDialog({ plugin, onClose }: { plugin: Plugin; onClose: () => void }) {
  const { t } = useTranslation();
  const say = useWords();
  const [edits, setEdits] = useState(new Map<string, Value>());
  return (
    <FormDialog
      title={say(plugin.name)}
      confirm={t("plugins.save")}
      act={() => changePlugin(plugin.id, { settings: Object.fromEntries(edits) })}
      onClose={onClose}
    >
      {plugin.settings.map((setting) => (
        <SettingField
          key={setting.name}
          setting={setting}
          edit={edits.get(setting.name)}
          onEdit={(value) => setEdits(new Map(edits).set(setting.name, value))}
        />
      ))}
      <Permissions plugin={plugin} />
    </FormDialog>
  );
}
