import { ChartColumn, FolderTree, Lightbulb } from "lucide-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { useSlot } from "../../app/feature";
import { Button } from "../../ui/Button";
import { Composer } from "./composer/Composer";
import { editDraft, NEW_DRAFT, useDraft } from "./composer/drafts";

const STARTERS = [
  ["explain", Lightbulb],
  ["tidy", FolderTree],
  ["summarise", ChartColumn],
] as const;

export function NewConversation() {
  const { t } = useTranslation();
  const page = useRef<HTMLDivElement>(null);
  const draft = useDraft(NEW_DRAFT);
  // Each is about a folder's contents, and would replace whatever has been typed.
  const starters = draft.options.workspace && !draft.text ? STARTERS : [];
  const suggest = (text: string) => {
    editDraft(NEW_DRAFT, { text });
    page.current?.querySelector("textarea")?.focus();
  };
  return (
    <div ref={page} className="flex-1 overflow-y-auto">
      <div className="column pt-[26dvh] pb-8">
        <h1 className="text-center font-semibold text-xl tracking-tight">{t("conversation.greeting")}</h1>
        <p className="mt-1 mb-6 text-balance text-center text-soft">{t("conversation.greetingLead")}</p>
        <Composer />
        {useSlot("suggestion").map(({ name, Part }) => (
          <Part key={name} />
        ))}
        <div className="mt-4 flex flex-wrap justify-center gap-x-3">
          {starters.map(([name, Icon]) => (
            <Button key={name} look="quiet" onClick={() => suggest(t(`starters.${name}Prompt`))}>
              <Icon className="text-faint" />
              {t(`starters.${name}`)}
            </Button>
          ))}
        </div>
      </div>
    </div>
  );
}
