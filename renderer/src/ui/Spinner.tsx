import { LoaderCircle } from "lucide-react";

export function Spinner({ className = "" }: { className?: string }) {
  return <LoaderCircle className={`motion-safe:animate-spin ${className}`} />;
}
