import { ImageOff } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Modal } from "./Modal";

/** A thumbnail that enlarges on click. Its height is fixed, so that loading moves nothing. */
export function Picture({ src, name, small = false }: { src: string; name: string; small?: boolean }) {
  const { t } = useTranslation();
  const [enlarged, setEnlarged] = useState(false);
  const [missing, setMissing] = useState("");
  const size = small ? "size-13.5" : "h-28 min-w-16 max-w-56";
  if (missing === src) {
    return (
      <span
        title={name}
        className={`${size} box-content flex flex-col items-center justify-center gap-1 rounded-lg border border-edge border-dashed text-faint text-xs`}
      >
        <ImageOff />
        <span className={small ? "sr-only" : "px-4"}>{t("uploads.imageGone")}</span>
      </span>
    );
  }
  return (
    <>
      <button
        type="button"
        onClick={() => setEnlarged(true)}
        className="cursor-zoom-in overflow-hidden rounded-lg border bg-sunken"
      >
        <img
          src={src}
          alt={name}
          loading="lazy"
          decoding="async"
          onError={() => setMissing(src)}
          className={`${size} object-cover`}
        />
      </button>
      {enlarged && (
        <Modal wide title={name} onClose={() => setEnlarged(false)}>
          <img src={src} alt={name} className="min-h-0 object-contain px-4 pb-4" />
        </Modal>
      )}
    </>
  );
}
