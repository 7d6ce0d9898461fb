import { useTranslation } from "react-i18next";
import { fileUrl } from "../../../api/client";
import { Output } from "../../../ui/Output";
import { Picture } from "../../../ui/Picture";
import { Preview } from "../../../ui/Preview";
import { Scrollable } from "../../../ui/Scrollable";
import type { Step } from "../log/items";
import { callArguments, meant } from "./callArguments";

function Arguments({ call }: Pick<Step, "call">) {
  const values = [...callArguments(meant(call))];
  if (values.length === 0) return null;
  return (
    <Scrollable className="max-h-44">
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 px-3 py-2 text-xs">
        {values.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-faint">{name}</dt>
            <dd className="wrap-anywhere whitespace-pre-wrap font-mono">{value}</dd>
          </div>
        ))}
      </dl>
    </Scrollable>
  );
}

export function StepDetails({
  step: { call, previews, result },
  conversation,
}: {
  step: Step;
  conversation: string;
}) {
  const { t } = useTranslation();
  const toldByDiff =
    result?.outcome === "ok" && previews.length > 0 && previews.every(({ kind }) => kind === "diff");
  return (
    <>
      {previews.length === 0 && <Arguments call={call} />}
      {previews.map((preview) => (
        <Preview key={preview.kind === "diff" ? preview.path : preview.text} preview={preview} />
      ))}
      {result?.text && !toldByDiff && <Output text={result.text} />}
      {result && result.images.length > 0 && (
        <div className="flex flex-wrap gap-2 p-3">
          {result.images.map(({ file, name }) => (
            <Picture key={file} src={fileUrl(conversation, file)} name={name} />
          ))}
        </div>
      )}
      {result?.output_file && (
        <a
          href={fileUrl(conversation, result.output_file)}
          download
          className="block px-3 py-1.5 text-accent text-xs -outline-offset-2 hover:underline"
        >
          {t("steps.wholeOutput")}
        </a>
      )}
    </>
  );
}
