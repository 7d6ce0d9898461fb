import { Download, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "./Spinner";

const BASE =
  "inline-flex items-center justify-center gap-1.5 whitespace-nowrap rounded-lg text-sm transition-colors " +
  "disabled:pointer-events-none disabled:opacity-45";

const LOOKS = {
  primary: "bg-accent font-medium text-on-accent hover:bg-accent/90",
  plain: "border border-edge bg-raised font-medium hover:bg-wash",
  quiet: "text-soft hover:bg-wash hover:text-ink aria-expanded:bg-wash",
};

type Props = ComponentProps<"button"> & { look?: keyof typeof LOOKS };

export function Button({
  look = "plain",
  busy = false,
  disabled,
  className = "",
  children,
  ...rest
}: Props & { busy?: boolean }) {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={`${BASE} ${LOOKS[look]} h-8 ${look === "quiet" ? "min-w-0 px-2" : "px-3"} ${className}`}
      {...rest}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}

/** A link that saves what it points to. With a `label`, it shows only its icon. */
export function DownloadLink({
  label,
  children,
  href,
  download,
}: {
  href: string;
  download: string;
  label?: string;
  children?: ReactNode;
}) {
  return (
    <a
      href={href}
      download={download}
      aria-label={label}
      title={label}
      className={`${BASE} shrink-0 ${label ? `${LOOKS.quiet} size-8` : `${LOOKS.plain} h-8 px-3`}`}
    >
      <Download />
      {children}
    </a>
  );
}

export function IconButton({
  icon: Icon,
  label,
  look = "quiet",
  className = "",
  ...rest
}: Props & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={`${BASE} ${LOOKS[look]} size-8 shrink-0 ${className}`}
      {...rest}
    >
      <Icon />
    </button>
  );
}
