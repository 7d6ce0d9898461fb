import { keyNames } from "./keyNames";

export function KeyCaps({ keys }: { keys: string }) {
  return (
    <span className="flex shrink-0 gap-1">
      {keyNames(keys).map((name) => (
        <kbd
          key={name}
          className="min-w-5 rounded border px-1 text-center font-sans text-faint text-xs leading-4.5"
        >
          {name}
        </kbd>
      ))}
    </span>
  );
}
