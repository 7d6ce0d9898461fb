import { useQuery } from "@tanstack/react-query";
import { ClipboardPaste, Import, Plus } from "lucide-react";
import { type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { conversationsQuery, projectsQuery } from "../../api/queries";
import { useSlot } from "../../app/feature";
import { useNavigation } from "../../app/navigation";
import { Button } from "../../ui/Button";
import { Field, Select } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Section";
import { SettingsColumn } from "../settings/SettingsColumn";
import { recentFolders } from "../workspace/FolderPicker";
import { Faults } from "./Faults";
import { ImportDialog } from "./ImportDialog";
import { PasteDialog } from "./PasteDialog";
import { usePlace } from "./place";
import { ServerDialog } from "./ServerDialog";
import { ServerRow } from "./ServerRow";
import { type Server, useOverview } from "./servers";

function Servers({
  servers,
  empty,
  administrator,
}: {
  servers: Server[];
  empty: string;
  administrator: boolean;
}) {
  if (servers.length === 0) {
    return <p className="rounded-lg border bg-sunken p-6 text-center text-sm text-soft">{empty}</p>;
  }
  return (
    <ul className="divide-y rounded-lg border bg-raised">
      {servers.map((server) => (
        <ServerRow key={server.id} server={server} administrator={administrator} />
      ))}
    </ul>
  );
}

function FolderChoice({ workspace }: { workspace?: string }) {
  const { t } = useTranslation();
  const recent = useQuery({ ...conversationsQuery, select: recentFolders }).data ?? [];
  const projects = useQuery(projectsQuery).data?.filter(({ missing }) => !missing) ?? [];
  const [first] = useState(workspace ? [workspace] : []);
  const folders = new Set([...first, ...projects.map(({ folder }) => folder), ...recent]);
  return (
    <Field label={t("mcp.folder")}>
      {(control) => (
        <Select
          {...control}
          value={workspace ?? ""}
          onChange={({ target }) => usePlace.setState({ workspace: target.value || undefined })}
        >
          <option value="">{t("mcp.noFolder")}</option>
          {[...folders].map((folder) => (
            <option key={folder}>{folder}</option>
          ))}
        </Select>
      )}
    </Field>
  );
}

/** A part at which the page can be opened, as `/connect NAME` does. */
function Anchor({ name, ready, children }: { name: string; ready: boolean; children: ReactNode }) {
  const wanted = useNavigation(({ id }) => id === name);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (wanted && ready) box.current?.scrollIntoView();
  }, [wanted, ready]);
  return (
    <div ref={box}>
      <Suspense>{children}</Suspense>
    </div>
  );
}

export function ConnectionsPage() {
  const { t } = useTranslation();
  const { workspace } = usePlace();
  const overview = useOverview(workspace);
  const { servers = [], faults = [], file, administrator = false } = overview.data ?? {};
  const [dialog, setDialog] = useState<"add" | "paste" | "import">();
  const close = () => setDialog(undefined);
  const from = (wanted: Server["source"]) => servers.filter(({ source }) => source === wanted);
  return (
    <SettingsColumn title={t("mcp.title")}>
      <Section title={t("mcp.yours")} lead={t("mcp.yoursLead")}>
        <div className="flex flex-wrap gap-2">
          <Button look="primary" onClick={() => setDialog("add")}>
            <Plus />
            {t("mcp.add")}
          </Button>
          <Button onClick={() => setDialog("paste")}>
            <ClipboardPaste />
            {t("mcp.paste")}
          </Button>
          {administrator && (
            <Button onClick={() => setDialog("import")}>
              <Import />
              {t("mcp.import")}
            </Button>
          )}
        </div>
        <Faults faults={faults.filter((fault) => fault.file === file)} />
        <Loaded query={overview}>
          {() => <Servers servers={from("user")} empty={t("mcp.none")} administrator={administrator} />}
        </Loaded>
      </Section>
      <Anchor name="folder" ready={overview.data !== undefined}>
        <Section title={t("mcp.brought")} lead={t("mcp.broughtLead")}>
          <FolderChoice workspace={workspace} />
          <Faults faults={faults.filter((fault) => fault.file !== file)} />
          {workspace && overview.data && (
            <Servers
              key={workspace}
              servers={from("workspace")}
              empty={t("mcp.noneBrought")}
              administrator={administrator}
            />
          )}
        </Section>
      </Anchor>
      {useSlot("connection").map(({ name, Part }) => (
        <Anchor key={name} name={name} ready={overview.data !== undefined}>
          <Part />
        </Anchor>
      ))}
      {dialog === "add" && <ServerDialog administrator={administrator} onClose={close} />}
      {dialog === "paste" && <PasteDialog onClose={close} />}
      {dialog === "import" && <ImportDialog onClose={close} />}
    </SettingsColumn>
  );
}
