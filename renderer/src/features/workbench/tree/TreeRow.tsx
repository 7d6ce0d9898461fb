import {
  ChevronRight,
  Ellipsis,
  Eye,
  File,
  FileSymlink,
  Folder,
  FolderOpen,
  FolderSymlink,
} from "lucide-react";
import type { MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "../../../api/refusal";
import { useWords } from "../../../locales/words";
import { legible } from "../legible";
import { nameOf, parentOf } from "./expanded";
import type { Mark } from "./marks";
import type { Row } from "./rows";

export const ROW_HEIGHT = 28;
const INDENT = 14;

function iconOf({ folder, link, open }: Row) {
  if (link) return folder ? FolderSymlink : FileSymlink;
  if (folder) return open ? FolderOpen : Folder;
  return File;
}

function Lacking({ lacking }: Pick<Row, "lacking">) {
  const { t } = useTranslation();
  const say = useWords();
  if (lacking === "empty") return <span className="text-faint text-xs">{t("tree.emptyFolder")}</span>;
  if (!(lacking instanceof Error)) return null;
  const text = legible(lacking instanceof Refusal ? say(lacking.problem) : lacking.message);
  return (
    <span title={text} className="min-w-0 flex-1 truncate text-bad text-xs">
      {text}
    </span>
  );
}

function Marker({ mark }: { mark: Mark }) {
  const { t } = useTranslation();
  const label = t(`tree.${mark}`);
  return (
    <span role="img" aria-label={label} title={label} className="grid size-5 shrink-0 place-items-center">
      {mark === "read" ? (
        <Eye className="size-3.5 text-faint" />
      ) : (
        <span className="size-2 rounded-full bg-accent" />
      )}
    </span>
  );
}

interface Props {
  id: string;
  row: Row;
  mark?: Mark;
  selected: boolean;
  /** A result of a search, which says what folder it is in. */
  found: boolean;
  onChoose: () => void;
  onMenu: (event: MouseEvent) => void;
}

export function TreeRow({ id, row, mark, selected, found, onChoose, onMenu }: Props) {
  const { t } = useTranslation();
  const Icon = iconOf(row);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys.
    <div
      id={id}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={row.folder && !found ? row.open : undefined}
      aria-busy={row.lacking === "loading" || undefined}
      aria-selected={selected}
      onClick={onChoose}
      onContextMenu={onMenu}
      style={{ height: ROW_HEIGHT, paddingInlineStart: 4 + row.depth * INDENT }}
      className="group/row mx-2 flex cursor-default select-none items-center gap-1.5 rounded-md pe-1 text-sm outline-accent -outline-offset-1 hover:bg-wash aria-selected:bg-wash group-focus-visible/tree:aria-selected:outline"
    >
      {!found && (
        <ChevronRight
          className={`size-3.5 text-faint ${row.folder ? "" : "invisible"} ${row.open ? "rotate-90" : ""}`}
        />
      )}
      <Icon className={`text-faint ${found ? "ms-1" : ""}`} />
      <span title={legible(row.path)} className={`truncate ${mark === "changed" ? "text-accent" : ""}`}>
        {legible(nameOf(row.path))}
      </span>{" "}
      {found && (
        <span className="min-w-0 flex-1 truncate text-faint text-xs">{legible(parentOf(row.path))}</span>
      )}
      <Lacking lacking={row.lacking} />
      <span
        aria-hidden
        title={t("tree.more")}
        onClick={onMenu}
        className="ms-auto grid size-6 shrink-0 place-items-center rounded-md text-soft pointer-fine:opacity-0 hover:bg-wash group-hover/row:opacity-100"
      >
        <Ellipsis />
      </span>
      {mark && <Marker mark={mark} />}
    </div>
  );
}
