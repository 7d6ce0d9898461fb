import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { Status } from "../../../api/types";
import { useSlot } from "../../../app/feature";
import { OpenRequest } from "../../../app/OpenRequest";
import { StreamingMarkdown } from "../../../ui/markdown/Markdown";
import { Spinner } from "../../../ui/Spinner";
import type { Feed } from "../log/feed";
import type { Story } from "../log/story";
import { Delay } from "./Delay";
import { Ending } from "./Ending";
import { QueuedMessage } from "./QueuedMessage";

const THINKING_TAIL = 1200;

function Reply({ feed, story: { items, delay, compacting } }: { feed: Feed; story: Story }) {
  const { t } = useTranslation();
  const text = useStore(feed.store, ({ streams }) => streams.text);
  const thinking = useStore(feed.store, ({ streams }) => streams.thinking);
  const stalled = useStore(feed.store, ({ streams }) => streams.stalled);
  const silent = !text && !thinking;
  const delayed = delay && (silent || stalled);
  const musing = thinking !== "" && text === "";
  const toolsBusy = useMemo(
    () => items.some((item) => item.kind === "step" && item.state === "pending"),
    [items],
  );
  return (
    <>
      {text && (
        <div className="py-1.5">
          <StreamingMarkdown text={text} />
        </div>
      )}
      {delayed && <Delay key={delay.number} event={delay} />}
      {!toolsBusy && !delayed && (
        <p className="flex h-7 items-center gap-2 text-faint text-sm">
          <Spinner />
          {t(compacting && silent ? "context.compacting" : musing ? "steps.thinking" : "steps.working")}
        </p>
      )}
      {musing && (
        <div className="ms-2 flex max-h-25 flex-col-reverse overflow-hidden border-s ps-4">
          <p className="wrap-break-word whitespace-pre-wrap text-faint text-sm">
            {thinking.slice(-THINKING_TAIL).trim()}
          </p>
        </div>
      )}
    </>
  );
}

/** What is happening now. It sits below the virtualised rows, so a half-filled card is never dropped. */
export function Present({ feed, story, status }: { feed: Feed; story: Story; status: Status }) {
  const { t } = useTranslation();
  return (
    <>
      {status === "running" && <Reply feed={feed} story={story} />}
      {status === "interrupted" && <Ending conversation={feed.id} status={status} resumable />}
      {story.requests.map(({ id, request }) => (
        <OpenRequest key={id} id={id} request={request} />
      ))}
      {useSlot("offer").map(({ name, Part }) => (
        <Part key={name} conversation={feed.id} mode={story.mode} latest={story.latest} status={status} />
      ))}
      {story.queued.map((event) => (
        <QueuedMessage key={event.number} event={event} />
      ))}
      <div className="relative">
        <p role="status" className="sr-only">
          {t(`status.${status}`)}
        </p>
      </div>
    </>
  );
}
