import type { LucideIcon } from "lucide-react";
import { type ComponentType, createContext, type ReactNode, type Ref, use } from "react";
import type { LogEvent, Mode, Request, Schemas, Status } from "../api/types";
import type { PanelTab } from "./panel";

/** What the composer's controls choose. Whatever is left out is for the backend to decide. */
export interface RunOptions {
  project?: string;
  workspace?: string;
  mode?: Mode;
  model?: string;
}

export interface ComposerControlProps {
  options: RunOptions;
  /** Absent until the first message is sent. From then on the folder can no longer change. */
  conversation?: { id: string; status: Status };
  onChange: (options: RunOptions) => void;
  /** Shows a failure in the composer, or clears it. */
  onError: (error: Error | null) => void;
}

export interface DockProps {
  conversation: string;
  /** That of the last run. */
  mode?: Mode;
  /** The newest event of each type in the conversation. */
  latest: { [Event in LogEvent as Event["type"]]?: Event };
  status: Status;
}

export interface RequestCardProps<Kind extends Request["kind"] = Request["kind"]> {
  id: string;
  request: Extract<Request, { kind: Kind }>;
}

export interface ReceiptProps {
  receipt: Schemas["Receipt"];
  /** The last undo or redo of its run. */
  restored?: Schemas["FilesRestored"];
}

export interface MessageProps {
  conversation: string;
  status: Status;
  /** The number of the `user_message` or `assistant_message` event. */
  number: number;
  role: "user" | "assistant";
  text: string;
  /** Draws this in place of the message, or with null the message again. */
  replace: (editor: ReactNode | null) => void;
}

export interface SuggestionProps {
  /** Takes the suggestion as it stands on screen. False if that failed, which the suggestion explains. */
  accept?: Ref<() => Promise<boolean>>;
}

/** A slash command that the app carries out itself. The backend's own are sent as they are typed. */
export interface SlashCommand {
  help: () => string;
  run: (conversation: string, argument: string) => void | Promise<void>;
}

/** What /connect and /disconnect can name. Its `connection` card signs in. */
export interface Service {
  disconnect: () => Promise<void>;
}

export interface PanelTabKind {
  icon: LucideIcon;
  title: (tab: PanelTab) => string;
  Part: ComponentType<{ conversation: string; tab: PanelTab; active: boolean }>;
  /** Puts this kind in the panel's New tab menu, and gives the id of the tab to open. */
  launch?: (conversation: string) => string;
  /** Rows for that menu, of a kind that has several. */
  Launchers?: ComponentType<{ conversation: string }>;
  /** After the title. */
  Mark?: ComponentType<{ conversation: string; tab: PanelTab }>;
  /** Called when the tab is closed, rather than hidden. False keeps it open. Only the user is asked why. */
  onClose?: (conversation: string, tab: PanelTab, by: "user" | "agent") => boolean | Promise<boolean>;
}

/** A row of the palette. `keys` is its shortcut, such as "Mod+Shift+E". */
export interface Action {
  icon: LucideIcon;
  title: () => string;
  keys?: string;
  /** It is offered only while a conversation is on screen, and gets that one's id. */
  inConversation?: boolean;
  run: (conversation: string) => void;
}

export interface ToolLook {
  icon: LucideIcon;
  /** The argument that names a call until the backend has given it a title. */
  subject?: string;
  /** The subject is a file, which the step offers to open. */
  opens?: boolean;
}

interface Slots {
  /** Parts of the sidebar, from top to bottom. */
  sidebar: ComponentType;
  /** Above the page. */
  tabStrip: ComponentType;
  /** Wraps a conversation's page, to put something beside it. */
  beside: ComponentType<{ conversation: string; children: ReactNode }>;
  /** A row of the sidebar, under New conversation. */
  shortcut: ComponentType;
  /** Draws nothing, and is mounted once whatever the page. */
  watcher: ComponentType;
  /** Stands in for the home page until something that every run needs is in place. */
  gate: ComponentType<{ children: ReactNode }>;
  /** On the first-run screen: another way to get a model than a key or a running server. */
  modelSource: ComponentType;
  /** On the screen of a backend that cannot start: a way out that needs no backend. */
  rescue: ComponentType;
  settings: ComponentType;
  /** A card on the Connections page: a built-in service to sign in to. */
  connection: ComponentType;
  composerControl: ComponentType<ComposerControlProps>;
  /** Under the composer of a new conversation: a one-time suggestion. */
  suggestion: ComponentType<SuggestionProps>;
  /** A line under the composer. */
  composerNote: ComponentType;
  /** Ends each run in the transcript. */
  receipt: ComponentType<ReceiptProps>;
  /** A plugin's card in the transcript. */
  card: ComponentType<{ event: Schemas["PluginCard"] }>;
  /** Buttons beside a message of the user's, and under an answer. */
  messageAction: ComponentType<MessageProps>;
  /** At the right of a conversation's header. */
  conversationAction: ComponentType<{ conversation: string; status: Status }>;
  /** Something to do next, at the end of the transcript. */
  offer: ComponentType<DockProps>;
  /** Pinned above a conversation's composer. */
  dock: ComponentType<DockProps>;
}

interface Tables {
  pages: Record<string, ComponentType<{ id: string }>>;
  tools: Record<string, ToolLook>;
  commands: Record<string, SlashCommand>;
  services: Record<string, Service>;
  actions: Record<string, Action>;
  panelTabs: Record<string, PanelTabKind>;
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

export function useCommands(): Map<string, SlashCommand> {
  return new Map(use(FeaturesContext).flatMap((feature) => Object.entries(feature.commands ?? {})));
}
