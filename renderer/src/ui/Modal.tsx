import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ title, wide = false, onClose, children }: Props) {
  const { t } = useTranslation();
  // Radix returns the focus only to a trigger of its own, and these dialogs have none.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={`floating fixed top-1/2 left-1/2 flex max-h-[90dvh] max-w-[calc(100vw-2rem)] -translate-1/2 flex-col ${wide ? "w-max min-w-64" : "w-lg"}`}
        >
          <Dialog.Title className="truncate py-3 ps-4 pe-12 font-semibold">{title}</Dialog.Title>
          {children}
          <Dialog.Close asChild>
            <IconButton icon={X} label={t("common.close")} className="absolute end-2 top-2" />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
