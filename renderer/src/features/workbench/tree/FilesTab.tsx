import { ChevronsDownUp, FilePlus, FolderPlus, Search } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { refresh } from "../../../api/queries";
import { openTab, renameTab, usePanels } from "../../../app/panel";
import { Button, IconButton } from "../../../ui/Button";
import { Input } from "../../../ui/Field";
import { isComposing } from "../../../ui/keys";
import { Loading } from "../../../ui/Loading";
import { ProblemNotice } from "../../../ui/ProblemNotice";
import { moveEdit } from "../../previews/text/edits";
import { askToClose, useKinds } from "../kinds";
import { collapse, collapseAll, expand, keepExpanded, moved, parentOf } from "./expanded";
import { useMarks } from "./marks";
import { type MenuPlace, RowMenu, type Task } from "./RowMenu";
import { type Row, refreshListing, useRows } from "./rows";
import { useFound } from "./searching";
import { TaskDialog } from "./TaskDialog";
import { Tree } from "./Tree";

export default function FilesTab({ conversation, active }: { conversation: string; active: boolean }) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const [cursor, setCursor] = useState<string>();
  const [menu, setMenu] = useState<MenuPlace>();
  const [task, setTask] = useState<Task>();
  const box = useRef<HTMLDivElement>(null);
  const kinds = useKinds();
  const query = text.trim();
  const tree = useRows(conversation, active);
  const found = useFound(conversation, query);
  const marks = useMarks(conversation);
  const rows = query ? found.data : tree.root && tree.rows;
  const error = query ? found.error : tree.error;

  function choose({ path, folder, open }: Row) {
    setCursor(path);
    if (!folder) return openTab(conversation, { kind: "file", id: path });
    setText("");
    (open ? collapse : expand)(conversation, path);
  }

  function create(folder: boolean) {
    const row = rows?.find(({ path }) => path === cursor);
    setTask({ kind: "create", folder, path: row?.folder ? row.path : parentOf(row?.path ?? "") });
  }

  async function finish({ kind, path }: Task, now?: string) {
    const affected = (usePanels.getState()[conversation]?.tabs ?? []).filter(
      (tab) => tab.kind === "file" && moved(tab.id, path, now ?? "") !== tab.id,
    );
    if (kind === "rename" && now) {
      keepExpanded(conversation, path, now);
      for (const tab of affected) {
        const id = moved(tab.id, path, now);
        if (moveEdit({ conversation, path: tab.id }, id)) renameTab(conversation, tab, id);
      }
    }
    if (now) expand(conversation, parentOf(now));
    const index = rows?.findIndex((row) => row.path === path) ?? 0;
    setCursor(now ?? rows?.[index - 1]?.path);
    void refresh(["found", conversation]);
    await refreshListing(conversation, kind === "create" ? path : parentOf(path));
    if (kind === "delete") for (const tab of affected) void askToClose(kinds, conversation, tab);
  }

  function onSearchKey(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") setText("");
    else if (event.key === "Enter" && query && rows?.[0] && !found.isPlaceholderData) choose(rows[0]);
    else if (event.key === "ArrowDown") {
      event.preventDefault();
      box.current?.focus();
    }
  }

  return (
    <>
      <div className="flex shrink-0 items-center gap-0.5 p-2">
        <div className="relative me-1 min-w-0 flex-1">
          <Search className="pointer-events-none absolute start-2.5 top-2 text-faint" />
          <Input
            role="searchbox"
            aria-label={t("tree.search")}
            placeholder={t("tree.search")}
            maxLength={200}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={onSearchKey}
            className="ps-8"
          />
        </div>
        <IconButton icon={FilePlus} label={t("tree.newFile")} onClick={() => create(false)} />
        <IconButton icon={FolderPlus} label={t("tree.newFolder")} onClick={() => create(true)} />
        <IconButton
          icon={ChevronsDownUp}
          label={t("tree.collapseAll")}
          onClick={() => collapseAll(conversation)}
        />
      </div>
      {error && (
        <div className="px-2 pb-2">
          <ProblemNotice error={error}>
            <Button onClick={() => refresh([query ? "found" : "tree", conversation])}>
              {t("common.tryAgain")}
            </Button>
          </ProblemNotice>
        </div>
      )}
      {!rows && !error && <Loading />}
      {rows?.length === 0 && !error && (
        <p role="status" className="m-auto max-w-72 p-6 text-center text-faint text-sm">
          {t(query ? "tree.noMatch" : "tree.empty")}
        </p>
      )}
      {rows && rows.length > 0 && (
        <Tree
          key={query && "found"}
          ref={box}
          rows={rows}
          marks={marks}
          found={query !== ""}
          cursor={cursor}
          onCursor={setCursor}
          onChoose={choose}
          onTask={setTask}
          onMenu={(at, row) => setMenu({ ...at, path: row?.path ?? "", folder: row?.folder ?? true })}
        />
      )}
      {menu && (
        <RowMenu
          conversation={conversation}
          place={menu}
          onTask={setTask}
          onClose={() => {
            setMenu(undefined);
            box.current?.focus();
          }}
        />
      )}
      {task && !menu && (
        <TaskDialog
          conversation={conversation}
          task={task}
          trash={tree.root?.trash ?? false}
          onDone={(now) => finish(task, now)}
          onClose={() => setTask(undefined)}
        />
      )}
    </>
  );
}
