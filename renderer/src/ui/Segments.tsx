import { useId } from "react";

interface Props<Value> {
  label: string;
  value: Value;
  options: { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

/** A few choices side by side. They are native radio buttons, which brings the arrow keys. */
export function Segments<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-sm">{label}</legend>
      <div className="flex flex-wrap gap-0.5 rounded-lg bg-wash p-0.5">
        {options.map((option) => (
          <label
            key={option.value}
            className="relative flex h-7 flex-1 items-center justify-center whitespace-nowrap rounded-md px-2 text-sm text-soft outline-accent hover:text-ink has-checked:bg-raised has-checked:font-medium has-checked:text-ink has-checked:shadow-card has-checked:ring has-checked:ring-edge has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
              className="absolute inset-0 size-full opacity-0"
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
