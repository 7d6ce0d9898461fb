import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Loading } from "../../ui/Loading";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { type Binding, relay } from "./relay";

const HEIGHTS = { first: 120, least: 32, most: 480 };

interface Props extends Binding {
  title: string;
  data?: unknown;
  onClose?: () => void;
}

/** A tab's frame fills it. Any other is as high as its page, within bounds. */
export function PluginFrame({ plugin, conversation, surface, title, data = null, onClose }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [page, show] = useState<string | Error>();
  const [height, setHeight] = useState(HEIGHTS.first);
  const readData = useEffectEvent(() => data);
  const close = useEffectEvent(() => onClose?.());

  useEffect(
    () =>
      relay(
        { plugin, conversation, surface },
        {
          frame: () => frame.current?.contentWindow,
          data: () => readData(),
          show,
          resize: (wanted) => setHeight(Math.min(Math.max(wanted, HEIGHTS.least), HEIGHTS.most)),
          close: () => close(),
        },
      ),
    [plugin, conversation, surface],
  );

  if (page instanceof Error)
    return (
      <div className="m-auto max-w-lg p-4">
        <ProblemNotice error={page} />
      </div>
    );
  const fills = surface === "tab";
  return (
    <div className={`flex min-h-0 flex-col ${fills ? "flex-1" : ""}`} style={fills ? undefined : { height }}>
      {page ? (
        <iframe
          key={page}
          ref={frame}
          src={page}
          title={title}
          sandbox="allow-scripts"
          className="min-h-0 w-full flex-1"
        />
      ) : (
        <Loading />
      )}
    </div>
  );
}
