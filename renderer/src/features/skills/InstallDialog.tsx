import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Segments } from "../../ui/Segments";
import { FolderField } from "../projects/FolderField";
import { Review } from "./Review";
import { Sheet } from "./Sheet";

const KINDS = ["git", "folder", "zip", "hub"] as const;

async function fetchOffer(source: string | File): Promise<Schemas["SkillOffer"]> {
  if (typeof source === "string") return body(api.POST("/api/skill-offers", { body: { source } }));
  const bytes = await source.arrayBuffer();
  const params = { query: { name: source.name } };
  const headers = { "Content-Type": "application/zip" };
  return body(api.POST("/api/skill-offers/zip", { params, headers, body: "", bodySerializer: () => bytes }));
}

interface HitsProps {
  hits: Schemas["HubSkill"][];
  busy: boolean;
  onChoose: (source: string) => void;
}

function Hits({ hits, busy, onChoose }: HitsProps) {
  const { t } = useTranslation();
  if (hits.length === 0) return <p className="text-faint">{t("skills.noMatch")}</p>;
  return (
    <ul className="divide-y overflow-hidden rounded-lg border">
      {hits.map(({ source, title, summary }) => (
        <li key={source}>
          <button
            type="button"
            disabled={busy}
            onClick={() => onChoose(source)}
            className="w-full px-3 py-2 text-start -outline-offset-2 hover:bg-wash"
          >
            <span className="font-medium">{title}</span>{" "}
            <span className="ms-1 text-soft text-xs">{source}</span>
            <span className="line-clamp-2 text-soft">{summary}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function InstallDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [kind, setKind] = useState<(typeof KINDS)[number]>("git");
  const [text, setText] = useState("");
  const zip = useRef<HTMLInputElement>(null);
  const fetching = useMutation({ mutationFn: fetchOffer });
  const searching = useMutation({
    mutationFn: (query: string) => body(api.GET("/api/skill-hub", { params: { query: { query } } })),
  });
  if (fetching.data) return <Review offer={fetching.data} onBack={fetching.reset} onClose={onClose} />;
  const busy = fetching.isPending || searching.isPending;
  const submit = () =>
    kind === "hub" ? searching.mutate(text) : fetching.mutate(zip.current?.files?.[0] ?? text);
  const buttons = (
    <>
      <Button onClick={onClose}>{t("common.cancel")}</Button>
      <Button type="submit" look="primary" busy={busy}>
        {t(kind === "hub" ? "skills.searchHub" : "skills.look")}
      </Button>
    </>
  );
  const words = { label: t(`skillSources.${kind}Label`), hint: t(`skillSources.${kind}Hint`) };
  return (
    <Sheet title={t("skills.installTitle")} buttons={buttons} onSubmit={submit} onClose={onClose}>
      <Segments
        label={t("skills.from")}
        value={kind}
        options={KINDS.map((value) => ({ value, label: t(`skillSources.${value}`) }))}
        onChange={(value) => {
          setKind(value);
          setText("");
          fetching.reset();
          searching.reset();
        }}
      />
      {kind === "folder" ? (
        <FolderField {...words} value={text} onChange={setText} />
      ) : (
        <Field {...words}>
          {(control) =>
            kind === "zip" ? (
              <input
                {...control}
                ref={zip}
                required
                type="file"
                accept=".zip,.skill"
                className="text-soft file:me-3 file:h-8 file:rounded-lg file:border file:border-edge file:bg-raised file:px-3 file:font-medium file:text-ink"
              />
            ) : (
              <Input {...control} required value={text} onChange={(event) => setText(event.target.value)} />
            )
          }
        </Field>
      )}
      <ProblemNotice error={fetching.error ?? searching.error} />
      {searching.data && <Hits hits={searching.data} busy={busy} onChoose={fetching.mutate} />}
    </Sheet>
  );
}
