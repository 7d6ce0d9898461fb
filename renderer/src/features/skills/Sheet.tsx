import type { ComponentProps, ReactNode } from "react";
import { Modal } from "../../ui/Modal";

interface Props {
  title: string;
  buttons: ReactNode;
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** A form in a dialog that is wide enough for a file's text. */
export function Sheet({ title, buttons, onSubmit, onClose, children }: Props) {
  return (
    <Modal wide title={title} onClose={onClose}>
      <form
        className="flex min-h-0 w-2xl max-w-full flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div className="wrap-anywhere flex min-h-0 flex-col gap-3 overflow-y-auto px-4 pb-4 text-sm *:shrink-0">
          {children}
        </div>
        <div className="flex justify-end gap-2 border-t p-3">{buttons}</div>
      </form>
    </Modal>
  );
}

export function TextArea({ className = "", ...rest }: ComponentProps<"textarea">) {
  return (
    <textarea
      className={`rounded-lg border border-edge bg-raised px-2.5 py-1.5 focus-visible:-outline-offset-1 ${className}`}
      {...rest}
    />
  );
}
