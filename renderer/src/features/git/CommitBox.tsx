import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { api, body } from "../../api/client";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { of, type Status, useGitAction } from "./queries";

const useMessages = create<Record<string, string | undefined>>()(
  persist(() => ({}), { name: "deskhand.commitMessages" }),
);

export function CommitBox({ conversation, status }: { conversation: string; status: Status }) {
  const { t } = useTranslation();
  const message = useMessages((messages) => messages[conversation]) ?? "";
  const write = (text: string) => useMessages.setState({ [conversation]: text || undefined });
  const commit = useGitAction(conversation, async () => {
    const done = await api.POST("/api/conversations/{id}/git/commit", {
      ...of(conversation),
      body: { message },
    });
    write("");
    return done;
  });
  const draft = useMutation({
    mutationFn: () => body(api.POST("/api/conversations/{id}/git/draft", of(conversation))),
    onMutate: () => commit.reset(),
    onSuccess: (drafted) => write(drafted.message),
  });
  const [replacing, setReplacing] = useState(false);
  const isTyped = message.trim() !== "" && message !== draft.data?.message;
  const hasStaged = status.staged_count > 0;
  const busy = draft.isPending || commit.isPending;
  const ready = (hasStaged || status.merging) && message.trim() !== "" && !busy;
  return (
    <form
      className="flex shrink-0 flex-col gap-2 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        draft.reset();
        if (ready) commit.mutate();
      }}
    >
      <textarea
        aria-label={t("git.message")}
        placeholder={t("git.message")}
        value={message}
        readOnly={busy}
        maxLength={20_000}
        className="field-sizing-content max-h-40 min-h-14 resize-none rounded-lg border border-edge bg-raised px-2.5 py-1.5 text-sm focus-visible:-outline-offset-1"
        onChange={(event) => write(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
        }}
      />
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1 text-faint text-xs">{!hasStaged && t("git.stageFirst")}</p>
        <Button
          busy={draft.isPending}
          disabled={!hasStaged || busy}
          onClick={() => (isTyped ? setReplacing(true) : draft.mutate())}
        >
          {!draft.isPending && <Sparkles />}
          {t("git.draft")}
        </Button>
        <Button type="submit" look="primary" busy={commit.isPending} disabled={!ready}>
          {t("git.commit")}
        </Button>
      </div>
      {(commit.error ?? draft.error) && (
        <div className="whitespace-pre-wrap">
          <ProblemNotice error={commit.error ?? draft.error} />
        </div>
      )}
      {replacing && (
        <Confirm
          title={t("git.replaceTitle")}
          lead={t("git.replaceLead")}
          confirm={t("git.replace")}
          onConfirm={() => draft.mutate()}
          onClose={() => setReplacing(false)}
        />
      )}
    </form>
  );
}
