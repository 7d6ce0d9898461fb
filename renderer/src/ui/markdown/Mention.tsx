import { type ComponentType, createContext, type ReactNode, use } from "react";
import type { Place } from "./mentions";

/** Without children, it is a button that shows while its `group/file` is hovered. */
export type MentionProps = Place & { children?: ReactNode };

/** Draws what may be a file's name. Where there is none, such names stay text. */
export const MentionContext = createContext<ComponentType<MentionProps> | null>(null);

export function Mention(props: MentionProps) {
  const Link = use(MentionContext);
  return Link ? <Link {...props} /> : props.children;
}
