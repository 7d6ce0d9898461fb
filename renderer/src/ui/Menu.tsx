import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) w-88 max-w-[calc(100vw-1rem)] overflow-y-auto p-1"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon: LucideIcon;
  label: string;
  detail?: string;
  /** Given for one of a set of alternatives, and left out for an action. */
  checked?: boolean;
  onSelect: () => void;
}

export function MenuItem({ icon: Icon, label, detail, checked, onSelect }: ItemProps) {
  return (
    <DropdownMenu.Item
      role={checked === undefined ? "menuitem" : "menuitemradio"}
      aria-checked={checked}
      onSelect={onSelect}
      className="flex cursor-default gap-2.5 rounded-md px-2 py-1.5 text-sm outline-none data-highlighted:bg-wash"
    >
      <Icon className="mt-0.5 text-soft" />
      <span className="min-w-0 flex-1">
        <span className="block truncate">{label}</span>
        {detail && <span className="wrap-break-word block text-faint text-xs leading-4">{detail}</span>}
      </span>
      <Check className={`mt-0.5 text-accent ${checked ? "" : "invisible"}`} />
    </DropdownMenu.Item>
  );
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
}
