import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useLayout } from "../../app/layout";
import { Tabs } from "./Tabs";

interface Props {
  conversation: string;
  open: boolean;
  onShare: (share: number) => void;
}

export default function Split({ conversation, open, onShare }: Props) {
  const { t } = useTranslation();
  const [share] = useState(useLayout.getState().panelShare);
  return (
    <div
      inert={!open}
      className={`pointer-events-none absolute inset-0 z-10 max-md:[&_#page-room]:hidden! max-md:[&_#workbench]:grow! ${open ? "" : "invisible"}`}
    >
      <Group
        disabled={!open}
        defaultLayout={{ "page-room": 100 - share, workbench: share }}
        onLayoutChange={({ workbench = share }) => onShare(workbench)}
        onLayoutChanged={({ workbench = share }, { isUserInteraction }) => {
          if (isUserInteraction) useLayout.setState({ panelShare: workbench });
        }}
      >
        <Panel id="page-room" minSize="30%" />
        <Separator
          aria-label={t("panel.resize")}
          className="pointer-events-auto w-px bg-line outline-none focus-visible:bg-accent focus-visible:ring-1 focus-visible:ring-accent data-[separator=active]:bg-accent data-[separator=hover]:bg-edge max-md:hidden"
        />
        <Panel id="workbench" minSize="25%" defaultSize="45%" className="pointer-events-auto bg-page">
          <Tabs conversation={conversation} />
        </Panel>
      </Group>
    </div>
  );
}
