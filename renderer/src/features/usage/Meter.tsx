/** Repeats a figure that is written beside it, so it is hidden from screen readers. */
export function Meter({ share, colour = "bg-accent" }: { share: number; colour?: string }) {
  return (
    <div aria-hidden className="h-1 overflow-hidden rounded-full bg-wash">
      <div className={`h-full rounded-full ${colour}`} style={{ width: `${Math.min(share, 1) * 100}%` }} />
    </div>
  );
}
