import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { Checkbox, Field } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { tryOut } from "./servers";
import { TextArea } from "./TextArea";

const EXAMPLE = JSON.stringify({ mcpServers: { tracker: { url: "https://example.com/mcp" } } }, null, 2);

export function PasteDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const [replace, setReplace] = useState(false);
  const paste = async () =>
    tryOut(await body(api.POST("/api/mcp/servers/paste", { body: { text, replace } })));
  return (
    <FormDialog title={t("mcp.pasteTitle")} confirm={t("mcp.saveAndTest")} act={paste} onClose={onClose}>
      <Field label={t("mcp.block")} hint={t("mcp.blockHint")}>
        {(control) => (
          <TextArea
            {...control}
            required
            rows={12}
            placeholder={EXAMPLE}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        )}
      </Field>
      <Checkbox checked={replace} onChange={() => setReplace(!replace)}>
        {t("mcp.replace")}
      </Checkbox>
    </FormDialog>
  );
}
