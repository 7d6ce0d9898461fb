import type { operations } from "../../api/schema.gen";

export type AuditFilter = Omit<
  NonNullable<operations["list_audit"]["parameters"]["query"]>,
  "before" | "limit"
>;

export const DECISIONS = ["allowed", "asked", "approved", "denied", "granted", "revoked", "changed"] as const;
export const KINDS = [
  "read",
  "write",
  "delete",
  "execute",
  "unconfined",
  "connect",
  "connect_private",
  "visit",
  "interact",
  "unprotected",
  "push",
  "sign_in",
  "send",
  "external",
  "external_project",
  "discard",
  "tool",
] as const;

/** Fields that are left empty filter nothing. */
export function readFilter(form: FormData): AuditFilter {
  const { since, ...rest } = Object.fromEntries([...form].filter(([, value]) => value !== ""));
  // Without a time, a date would be read as UTC rather than as the user's own day.
  return since ? { ...rest, since: new Date(`${since}T00:00`).getTime() / 1000 } : rest;
}

export function exportUrl(filter: AuditFilter, format: "csv" | "json"): string {
  const pairs = Object.entries({ ...filter, format }).map(([name, value]) => [name, String(value)]);
  return `/api/audit/export?${new URLSearchParams(pairs)}`;
}
