import { useRef, useState } from "react";
import { Scrollable } from "../../ui/Scrollable";
import { useBoxSize } from "./boxSize";
import { bytesUrl, type Shown } from "./file";
import { fileName } from "./fileName";
import { NoPreview } from "./NoPreview";
import { Zoom } from "./Zoom";

const MARGINS = 32;

export function ImageView({ file }: { file: Shown }) {
  const box = useRef<HTMLDivElement>(null);
  const room = useBoxSize(box);
  const [zoom, setZoom] = useState<number | null>(null);
  const [natural, setNatural] = useState<{ width: number; height: number }>();
  const [broken, setBroken] = useState<string>();
  const { stamp } = file.facts;
  const fitting = natural
    ? Math.min(1, (room.width - MARGINS) / natural.width, (room.height - MARGINS) / natural.height)
    : 1;
  return (
    <Scrollable ref={box} className="flex min-h-0 flex-1 bg-sunken">
      {broken === stamp ? (
        <NoPreview file={file} why="unreadable" />
      ) : (
        <div className="m-auto shrink-0 p-4">
          <Zoom zoom={zoom} fitting={fitting} onZoom={setZoom} />
          <img
            src={bytesUrl(file, stamp)}
            alt={fileName(file.path)}
            // An SVG may have no size of its own.
            onLoad={({ currentTarget: image }) =>
              setNatural({ width: image.naturalWidth || 640, height: image.naturalHeight || 480 })
            }
            onError={() => setBroken(stamp)}
            style={{ width: natural ? Math.floor(natural.width * (zoom ?? fitting)) : 0 }}
            className="paper max-w-none shadow-card"
          />
        </div>
      )}
    </Scrollable>
  );
}
