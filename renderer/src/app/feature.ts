import type { LucideIcon } from "lucide-react";
import { type ComponentType, createContext, type ReactNode, use } from "react";
import type { LogEvent, Mode, Request, Status } from "../api/types";

/** What the composer's controls choose. Whatever is left out is for the backend to decide. */
export interface RunOptions {
  workspace?: string;
  mode?: Mode;
  model?: string;
}

export interface ComposerControlProps {
  options: RunOptions;
  /** The conversation exists, so its folder can no longer change. */
  started: boolean;
  /** A run is under way, and keeps the options that it began with. */
  locked: boolean;
  onChange: (options: RunOptions) => void;
}

export interface DockProps {
  /** The newest event of each type in the conversation. */
  latest: { [Event in LogEvent as Event["type"]]?: Event };
  status: Status;
}

export interface RequestCardProps<Kind extends Request["kind"] = Request["kind"]> {
  id: string;
  request: Extract<Request, { kind: Kind }>;
}

export interface ToolLook {
  icon: LucideIcon;
  /** The argument that names a call until the backend has given it a title. */
  subject?: string;
}

interface Slots {
  /** Parts of the sidebar, from top to bottom. */
  sidebar: ComponentType;
  /** Stands in for the home page until something that every run needs is in place. */
  gate: ComponentType<{ children: ReactNode }>;
  settings: ComponentType;
  composerControl: ComponentType<ComposerControlProps>;
  /** Pinned above a conversation's composer. */
  dock: ComponentType<DockProps>;
}

interface Tables {
  pages: Record<string, ComponentType<{ id: string }>>;
  tools: Record<string, ToolLook>;
  requestCards: { [Kind in Request["kind"]]?: ComponentType<RequestCardProps<Kind>> };
}

/** All that a folder under `features/` adds to the app. The frame names none of them. */
export type Feature = { name: string } & Partial<Slots & Tables>;

export const FeaturesContext = createContext<Feature[]>([]);

export function useSlot<Slot extends keyof Slots>(slot: Slot): { name: string; Part: Slots[Slot] }[] {
  return use(FeaturesContext).flatMap((feature) => {
    const Part = (feature as Partial<Slots>)[slot];
    return Part ? [{ name: feature.name, Part }] : [];
  });
}

export function useRegistered<Table extends keyof Tables, Key extends keyof Tables[Table]>(
  table: Table,
  key: Key,
): Tables[Table][Key] | undefined {
  for (const feature of use(FeaturesContext)) {
    const entries = (feature as Partial<Tables>)[table] as Tables[Table] | undefined;
    // Tool names come from the model, which may well say "constructor".
    if (entries && Object.hasOwn(entries, key)) return entries[key];
  }
}
