import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Section } from "../../ui/Section";
import { FolderField } from "./FolderField";

function MoveForm({ folder }: { folder: Schemas["UserFolder"] }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string>();
  const path = typed ?? folder.path;
  const moving = useMutation({
    mutationFn: () => api.PUT("/api/user-folder", { body: { path: path.trim() } }),
    onSuccess: () => queryClient.invalidateQueries().then(() => setTyped(undefined)),
  });
  const choose = (next: string) => {
    if (!moving.isPending) moving.reset();
    setTyped(next);
  };
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        moving.mutate();
      }}
    >
      <FolderField
        label={t("userFolder.place")}
        hint={t("userFolder.holds", { count: folder.folders })}
        value={path}
        onChange={choose}
      />
      <ProblemNotice error={moving.error} />
      <div className="flex items-center gap-2">
        <Button type="submit" busy={moving.isPending} disabled={path === folder.path}>
          {t("userFolder.move")}
        </Button>
        {path !== folder.default && (
          <Button look="quiet" onClick={() => choose(folder.default)}>
            {t("userFolder.usual")}
          </Button>
        )}
        {moving.isSuccess && (
          <span role="status" className="text-good text-sm">
            {t("userFolder.moved")}
          </span>
        )}
      </div>
    </form>
  );
}

export default function UserFolder() {
  const { t } = useTranslation();
  const folder = useQuery({ queryKey: ["user-folder"], queryFn: () => body(api.GET("/api/user-folder")) });
  return (
    <Section title={t("userFolder.title")} lead={t("userFolder.lead")}>
      <Loaded query={folder}>{(found) => <MoveForm folder={found} />}</Loaded>
    </Section>
  );
}
