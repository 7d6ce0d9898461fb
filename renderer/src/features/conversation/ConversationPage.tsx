import { useQuery } from "@tanstack/react-query";
import { Folder } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { useConnection } from "../../api/connection";
import { conversationQuery } from "../../api/queries";
import { useSlot } from "../../app/feature";
import { Button } from "../../ui/Button";
import { folderName } from "../../ui/folderName";
import { Loading } from "../../ui/Loading";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Tabs } from "../projects/Tabs";
import { Composer } from "./composer/Composer";
import { feedOf } from "./log/feed";
import { nextMode } from "./log/story";
import { places } from "./transcript/places";
import { Transcript, type TranscriptHandle } from "./transcript/Transcript";

export function ConversationPage({ id }: { id: string }) {
  const { t } = useTranslation();
  const feed = useMemo(() => feedOf(id), [id]);
  const story = useStore(feed.store, (state) => state.story);
  const whole = useStore(feed.store, (state) => state.whole);
  // A reader who left off above the tail waits for that place, rather than being thrown there later.
  const [place] = useState(() => places.getState()[id]?.row);
  const placed = whole || !place || story.items.some(({ key }) => key === place);
  const loaded = useStore(feed.store, (state) => state.loaded) && placed;
  const error = useStore(feed.store, (state) => state.error);
  const online = useConnection((connection) => connection.phase === "online");
  const summary = useQuery(conversationQuery(id)).data;
  const docks = useSlot("dock");
  const actions = useSlot("conversationAction");
  const transcript = useRef<TranscriptHandle>(null);

  useEffect(() => {
    void feed.start();
    return () => feed.stop();
  }, [feed]);
  useEffect(() => {
    if (online && feed.store.getState().error) void feed.start();
  }, [feed, online]);

  // The log cannot tell that the process which was writing it has gone.
  const status =
    story.status === "running" && summary?.status === "interrupted" ? "interrupted" : story.status;
  return (
    <>
      <header className="@container flex h-12 shrink-0 items-center gap-3 border-b ps-12 pe-3 md:ps-2">
        <h1 className="sr-only">{summary?.title || t("conversation.untitled")}</h1>
        <Tabs />
        {summary && (
          <span
            title={summary.workspace}
            className="flex @max-2xl:hidden max-w-48 shrink-0 items-center gap-1.5 text-faint text-xs"
          >
            <Folder className="size-3.5" />
            <span className="truncate">{folderName(summary.workspace)}</span>
          </span>
        )}
        <div className="flex min-w-16.5 shrink-0 items-center justify-end gap-0.5">
          {loaded && actions.map(({ name, Part }) => <Part key={name} conversation={id} status={status} />)}
        </div>
      </header>
      {error && (
        <div className="column py-6">
          <ProblemNotice error={error}>
            <Button onClick={() => feed.start()}>{t("common.tryAgain")}</Button>
          </ProblemNotice>
        </div>
      )}
      {!loaded && !error && <Loading />}
      {loaded && <Transcript ref={transcript} feed={feed} story={story} whole={whole} status={status} />}
      {(loaded || !error) && (
        <div className="column pt-2 pb-4">
          {docks.map(({ name, Part }) => (
            <Part key={name} conversation={id} mode={story.mode} latest={story.latest} status={status} />
          ))}
          <Composer
            conversation={{
              id,
              status,
              mode: nextMode(story),
              model: story.model,
              context: story.context,
              workspace: summary?.workspace,
            }}
            loading={!loaded}
            onSent={() => transcript.current?.follow()}
          />
        </div>
      )}
    </>
  );
}
