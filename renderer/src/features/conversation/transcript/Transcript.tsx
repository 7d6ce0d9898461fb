import { ArrowDown } from "lucide-react";
import {
  type ReactNode,
  type Ref,
  useCallback,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { Status } from "../../../api/types";
import { IconButton } from "../../../ui/Button";
import { Scrollable } from "../../../ui/Scrollable";
import type { Feed } from "../log/feed";
import { foldOf, layOut } from "../log/rows";
import type { Story } from "../log/story";
import { Found } from "./Found";
import { useFollowing } from "./following";
import { Present } from "./Present";
import { places } from "./places";
import { type Sought, useSought } from "./sought";
import { TranscriptRow } from "./TranscriptRow";

const TOP_MARGIN = 8;
/** Rows this far out of view are drawn too, but only once those in view have been painted. */
const BUFFER = 600;
const BUFFER_AFTER_MS = 250;
const STREAMED = new Set(["answer", "remark", "cut"]);

export interface TranscriptHandle {
  follow(): void;
}

interface Props {
  ref: Ref<TranscriptHandle>;
  feed: Feed;
  story: Story;
  whole: boolean;
  status: Status;
}

export function Transcript({ ref, feed, story, whole, status }: Props) {
  const { t } = useTranslation();
  // Kept here because a row forgets its own state when it scrolls out of view.
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const [editors, setEditors] = useState<Record<string, ReactNode>>({});
  const rows = useMemo(() => layOut(story, chosen), [story, chosen]);
  const lastSaid = rows.findLastIndex(({ kind }) => kind !== "receipt");
  const [start] = useState(() => {
    const place = places.getState()[feed.id];
    return { index: rows.findIndex(({ key }) => key === place?.row), offset: place?.offset };
  });
  const list = useRef<VirtualizerHandle>(null);
  const drawnWhole = useRef(whole);
  const { scroller, content, following, away, follow, release, hold, holding } = useFollowing(
    start.index < 0,
  );

  const [buffer, setBuffer] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setBuffer(BUFFER), BUFFER_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(
    () =>
      feed.store.subscribe(({ streams }, before) => {
        if (!before.streams.text || streams.text || !list.current) return;
        const { scrollOffset, viewportSize, scrollSize } = list.current;
        if (scrollOffset + viewportSize > scrollSize) hold();
      }),
    [feed, hold],
  );
  useImperativeHandle(ref, () => ({ follow }), [follow]);
  useLayoutEffect(() => {
    if (start.index >= 0) list.current?.scrollToIndex(start.index, { offset: start.offset });
  }, [start]);
  useLayoutEffect(() => {
    drawnWhole.current = whole;
  }, [whole]);

  const rememberPlace = () => {
    if (!list.current) return;
    const top = list.current.scrollOffset;
    const index = list.current.findItemIndex(top);
    const row = following.current ? undefined : rows[index];
    const offset = top - TOP_MARGIN - list.current.getItemOffset(index);
    places.setState({ [feed.id]: row && { row: row.key, offset } });
  };
  const toggle = useCallback(
    (key: string, open: boolean) => {
      // Following would scroll away the very line that was just opened.
      if (open) release();
      setChosen((before) => ({ ...before, [key]: open }));
    },
    [release],
  );
  const sought = useSought((state) => (state.sought?.conversation === feed.id ? state.sought : undefined));
  const [found, setFound] = useState<Sought>();
  const foundAt = found ? rows.findIndex(({ key }) => key === found.row) : -1;
  useLayoutEffect(() => {
    if (!sought) return;
    const index = story.items.findIndex(({ key }) => key === sought.row);
    if (index < 0 && !(whole && story.last >= Number(sought.row))) return;
    useSought.setState({ sought: undefined });
    if (index < 0) return;
    if (!rows.some(({ key }) => key === sought.row)) toggle(foldOf(story.items, index), true);
    setFound(sought);
  }, [sought, story, whole, rows, toggle]);
  const showFound = (offset: number) => {
    release();
    list.current?.scrollToIndex(foundAt, { offset });
  };
  const replace = useCallback(
    (key: string, editor: ReactNode) => setEditors((before) => ({ ...before, [key]: editor })),
    [],
  );
  const edited = Object.keys(editors)
    .filter((key) => editors[key])
    .map((key) => rows.findIndex((row) => row.key === key));
  const streamed = holding ? rows.findLastIndex(({ kind }) => STREAMED.has(kind)) : -1;

  return (
    <div className="relative min-h-0 flex-1">
      <Scrollable
        ref={scroller}
        role="region"
        aria-label={t("conversation.transcript")}
        aria-busy={!whole}
        className="h-full [overflow-anchor:none] [scrollbar-gutter:stable_both-edges]"
      >
        <div ref={content} className="column pb-4" style={{ paddingTop: TOP_MARGIN }}>
          <Virtualizer
            ref={list}
            scrollRef={scroller}
            data={rows}
            shift={whole && !drawnWhole.current}
            startMargin={TOP_MARGIN}
            bufferSize={buffer}
            keepMounted={[...edited, foundAt, streamed].filter((index) => index >= 0)}
            onScrollEnd={rememberPlace}
          >
            {(row, index) => (
              <Found key={row.key} found={index === foundAt ? found : undefined} onShow={showFound}>
                <TranscriptRow
                  row={row}
                  feed={feed}
                  open={chosen[row.key]}
                  editor={editors[row.key]}
                  status={status}
                  last={index >= lastSaid}
                  onToggle={toggle}
                  onReplace={replace}
                />
              </Found>
            )}
          </Virtualizer>
          <Present feed={feed} story={story} status={status} />
        </div>
      </Scrollable>
      {away && (
        <IconButton
          look="plain"
          icon={ArrowDown}
          label={t("conversation.toLatest")}
          onClick={follow}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! bg-raised! shadow-card"
        />
      )}
    </div>
  );
}
