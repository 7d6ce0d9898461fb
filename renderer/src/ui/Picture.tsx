import { useState } from "react";
import { Modal } from "./Modal";

/** A thumbnail that enlarges on click. Its height is fixed, so that loading moves nothing. */
export function Picture({ src, name }: { src: string; name: string }) {
  const [enlarged, setEnlarged] = useState(false);
  return (
    <>
      <button
        type="button"
        onClick={() => setEnlarged(true)}
        className="cursor-zoom-in overflow-hidden rounded-lg border bg-sunken"
      >
        <img src={src} alt={name} loading="lazy" className="h-28 min-w-16 max-w-56 object-cover" />
      </button>
      {enlarged && (
        <Modal wide title={name} onClose={() => setEnlarged(false)}>
          <img src={src} alt={name} className="min-h-0 object-contain px-4 pb-4" />
        </Modal>
      )}
    </>
  );
}
