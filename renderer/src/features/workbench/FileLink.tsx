import { PanelRightOpen } from "lucide-react";
import { createContext, use } from "react";
import { useTranslation } from "react-i18next";
import { openTab } from "../../app/panel";
import { IconButton } from "../../ui/Button";
import type { MentionProps } from "../../ui/markdown/Mention";
import { legible } from "./legible";
import { useMentioned } from "./mentioned";

export const LinkedConversation = createContext("");

export function FileLink({ path, line, column, children }: MentionProps) {
  const { t } = useTranslation();
  const conversation = use(LinkedConversation);
  const file = useMentioned(conversation, path);
  if (!file) return children;
  const label = t("panel.openFile", { name: legible(line ? `${file.path}:${line}` : file.path) });
  const open = () => openTab(conversation, { kind: "file", id: file.path, line, column });
  if (!children) {
    return (
      <IconButton
        icon={PanelRightOpen}
        label={label}
        onClick={open}
        className="max-h-7 pointer-fine:opacity-0 focus-visible:opacity-100 group-hover/file:opacity-100"
      />
    );
  }
  const before = path.slice(0, -file.written.length);
  const inProse = typeof children === "string" && children.startsWith(path);
  return (
    <>
      {inProse && before}
      {/* Not a button, which could not wrap with the sentence. */}
      <a
        href={`#${encodeURIComponent(file.path)}`}
        title={label}
        onClick={(event) => {
          event.preventDefault();
          open();
        }}
      >
        {inProse ? children.slice(before.length) : children}
      </a>
    </>
  );
}
