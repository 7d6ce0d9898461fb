import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

const CONTROL =
  "h-8 w-full min-w-0 rounded-lg border border-edge bg-raised px-2.5 text-sm focus-visible:-outline-offset-1";

export function Input({ className = "", ...rest }: ComponentProps<"input">) {
  return <input autoComplete="off" spellCheck={false} className={`${CONTROL} ${className}`} {...rest} />;
}

export function Select(props: ComponentProps<"select">) {
  return (
    <div className="relative">
      <select className={`${CONTROL} appearance-none pe-8`} {...props} />
      <ChevronDown className="pointer-events-none absolute end-2 top-2 text-faint" />
    </div>
  );
}

export function Checkbox({ children, className = "", ...rest }: ComponentProps<"input">) {
  return (
    <label className={`flex min-w-0 items-center gap-2 text-sm ${className}`}>
      <input type="checkbox" className="size-4 shrink-0 accent-accent" {...rest} />
      {children}
    </label>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium text-sm">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-faint text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}
