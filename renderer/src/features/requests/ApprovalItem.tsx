import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";
import { Preview } from "../../ui/Preview";

function Effect({ effect, headed }: { effect: Schemas["Effect"]; headed: boolean }) {
  const { t } = useTranslation();
  const say = useWords();
  const { kind, target, preview, why } = effect;
  const toldByPreview = headed || (kind === "write" && preview);
  return (
    <div className="divide-y">
      {!toldByPreview && (
        <p className="flex flex-wrap gap-x-2 px-3 py-2 text-xs">
          <span className="text-faint">{t(`effects.${kind}`)}</span>
          {preview?.kind !== "command" && <code className="wrap-anywhere">{target}</code>}
        </p>
      )}
      {preview && <Preview preview={preview} />}
      {why && <p className="wrap-anywhere whitespace-pre-line px-3 py-1.5 text-soft text-xs">{say(why)}</p>}
    </div>
  );
}

/** One call: what it would do, why that needs approval, and whether it can be undone. */
export function ApprovalItem({ item }: { item: Schemas["ApprovalItem"] }) {
  const { t } = useTranslation();
  const say = useWords();
  // A command's title is the command itself, which its preview shows in full.
  const command = item.effects.find(({ preview }) => preview?.kind === "command");
  return (
    <div className="flex flex-col gap-2">
      <p className="wrap-break-word font-medium">
        {command ? t(`effects.${command.kind}`) : say(item.title)}
      </p>
      {item.by && <p className="wrap-anywhere -mt-1.5 text-sm text-soft">{say(item.by)}</p>}
      <div className="divide-y overflow-hidden rounded-lg border bg-sunken">
        {item.effects.map((effect) => (
          <Effect
            key={`${effect.kind} ${effect.target}`}
            effect={say(item.reason) === (effect.why && say(effect.why)) ? { ...effect, why: null } : effect}
            headed={effect === command}
          />
        ))}
      </div>
      <div className="flex flex-wrap justify-between gap-x-4 text-faint text-sm">
        <p className="wrap-anywhere">{say(item.reason)}</p>
        {item.effects.some(({ kind }) => kind !== "read") && (
          <p>{t(item.undoable ? "requests.undoable" : "requests.final")}</p>
        )}
      </div>
    </div>
  );
}
