import {
  Archive,
  ChevronRight,
  Ellipsis,
  FolderKanban,
  type LucideIcon,
  Plus,
  SquarePen,
  TriangleAlert,
} from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "../../app/navigation";
import { PageLink } from "../../app/PageLink";
import { expectOpening } from "../conversation/log/feed";
import { startIn } from "./keeping";
import { Mark } from "./Mark";
import { showMenu, showOverlay } from "./overlays";
import { type Row, useFolds } from "./rows";

const LINE =
  "flex h-8 w-full min-w-0 items-center gap-2 rounded-lg px-2 text-start -outline-offset-2 hover:bg-wash";
/** A row's buttons take their room from its text only while they are of use. */
const ON_DEMAND =
  "flex w-0 shrink-0 overflow-hidden pointer-coarse:w-auto group-hover:w-auto group-has-focus-visible:w-auto";

function Small({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<"button"> & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="grid size-7 shrink-0 place-items-center rounded-md text-faint -outline-offset-2 hover:bg-wash hover:text-ink"
      {...rest}
    >
      <Icon className="size-3.5" />
    </button>
  );
}

function Heading({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="flex h-9 items-center justify-between ps-2 pt-2">
      <h2 className="font-medium text-faint text-xs">{text}</h2>
      {children}
    </div>
  );
}

function ConversationRow({ conversation, inset }: Extract<Row, { kind: "conversation" }>) {
  const { t } = useTranslation();
  const { id, title } = conversation;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the row's last button opens the same menu.
    <div className="group flex items-center" onContextMenu={(event) => showMenu(event, { conversation })}>
      <div className="min-w-0 flex-1">
        <PageLink page="conversation" id={id} title={title} onIntent={() => expectOpening(id)}>
          <span className={`flex-1 truncate ${inset ? "ps-6" : ""}`}>
            {title || t("conversation.untitled")}
          </span>
          <Mark conversation={conversation} />
        </PageLink>
      </div>
      <div className={ON_DEMAND}>
        <Small
          icon={Ellipsis}
          label={t("keeping.more")}
          aria-haspopup="menu"
          onClick={(event) => showMenu(event, { conversation })}
        />
      </div>
    </div>
  );
}

function ProjectRow({ project, open, busy }: Extract<Row, { kind: "project" }>) {
  const { t } = useTranslation();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the row's last button opens the same menu.
    <div className="group flex items-center" onContextMenu={(event) => showMenu(event, { project })}>
      <button
        type="button"
        title={project.folder}
        aria-expanded={open}
        onClick={() => useFolds.setState({ [project.id]: open ? "none" : undefined })}
        className={`${LINE} text-sm`}
      >
        <FolderKanban className="text-soft group-hover:hidden" />
        <ChevronRight className={`hidden text-soft group-hover:block ${open ? "rotate-90" : ""}`} />
        <span className="flex-1 truncate">{project.name}</span>
        {busy && <Mark conversation={busy} />}
      </button>
      <div className={ON_DEMAND}>
        <Small
          icon={SquarePen}
          label={t("projects.startIn", { name: project.name })}
          onClick={() => startIn(project)}
        />
        <Small
          icon={Ellipsis}
          label={t("keeping.more")}
          aria-haspopup="menu"
          onClick={(event) => showMenu(event, { project })}
        />
      </div>
      {project.missing && (
        <span className="[&_svg]:text-warn">
          <Small
            icon={TriangleAlert}
            label={t("projects.gone")}
            onClick={() => showOverlay({ kind: "project", project })}
          />
        </span>
      )}
    </div>
  );
}

export function ListRow({ row }: { row: Row }) {
  const { t } = useTranslation();
  switch (row.kind) {
    case "conversation":
      return <ConversationRow {...row} key={row.key} />;
    case "project":
      return <ProjectRow {...row} key={row.key} />;
    case "more":
      return (
        <button
          type="button"
          onClick={() => useFolds.setState({ [row.project]: row.all ? undefined : "all" })}
          className={`${LINE} ps-8 text-faint text-xs`}
        >
          {row.all ? t("projects.fewer") : t("projects.all", { number: row.count })}
        </button>
      );
    case "pinned":
      return <Heading text={t("keeping.pinned")} />;
    case "projects":
      return (
        <Heading text={t("projects.title")}>
          <Small icon={Plus} label={t("projects.new")} onClick={() => showOverlay({ kind: "project" })} />
        </Heading>
      );
    case "others":
      return (
        <Heading text={t("conversation.list")}>
          {row.archived && (
            <Small icon={Archive} label={t("keeping.archived")} onClick={() => navigate("archived")} />
          )}
        </Heading>
      );
    case "empty":
      return <p className="px-2 py-1 text-faint text-xs">{t("conversation.none")}</p>;
  }
}
