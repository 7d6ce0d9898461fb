import { useEffect, useRef, useState } from "react";
import { bytesUrl, type Shown } from "./file";
import { fileName } from "./fileName";
import { NoPreview } from "./NoPreview";

export function MediaView({ file, active }: { file: Shown; active: boolean }) {
  const player = useRef<HTMLVideoElement>(null);
  const [broken, setBroken] = useState<string>();
  const { kind, stamp } = file.facts;
  useEffect(() => {
    if (!active) player.current?.pause();
  }, [active]);
  if (broken === stamp) return <NoPreview file={file} why="unreadable" />;
  const Player = kind === "audio" ? "audio" : "video";
  return (
    <div className="flex min-h-0 flex-1 items-center justify-center bg-sunken p-4">
      <Player
        ref={player}
        controls
        preload="metadata"
        aria-label={fileName(file.path)}
        src={bytesUrl(file, stamp)}
        onError={() => setBroken(stamp)}
        className={kind === "audio" ? "w-full max-w-md" : "max-h-full min-w-0"}
      />
    </div>
  );
}
