import { useTranslation } from "react-i18next";
import { Code } from "./Code";
import { CopyButton } from "./CopyButton";
import { Scrollable } from "./Scrollable";

export function CodeBlock({ text, language }: { text: string; language?: string }) {
  const { t } = useTranslation();
  return (
    <figure className="overflow-hidden rounded-lg border bg-sunken">
      <figcaption className="flex h-8 items-center justify-between ps-3 text-faint text-xs">
        <span>{language ?? t("common.text")}</span>
        <CopyButton text={text} label={t("common.copyCode")} className="-outline-offset-2" />
      </figcaption>
      <Scrollable>
        <pre className="w-max px-3 pb-3 text-xs">
          <Code text={text} language={language} />
        </pre>
      </Scrollable>
    </figure>
  );
}
