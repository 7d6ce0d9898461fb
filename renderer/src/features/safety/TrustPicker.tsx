import { useMutation, useQuery } from "@tanstack/react-query";
import { Shield, ShieldCheck, ShieldOff } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { refresh } from "../../api/queries";
import type { ComposerControlProps } from "../../app/feature";
import { Button } from "../../ui/Button";
import { Caution } from "../../ui/Caution";
import { folderName } from "../../ui/folderName";
import { Menu, MenuItem } from "../../ui/Menu";
import { Modal } from "../../ui/Modal";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { grantsQuery, revoke, sandboxQuery } from "./queries";

const TRUST = { kind: "unconfined", target: "*", scope: "project" } as const;

function TrustWarning({ workspace, onClose }: { workspace: string; onClose: () => void }) {
  const { t } = useTranslation();
  const trust = useMutation({
    mutationFn: () => api.POST("/api/grants", { body: { ...TRUST, workspace } }),
    onSuccess: () => refresh(grantsQuery.queryKey).then(onClose),
  });
  return (
    <Modal title={t("trust.title", { name: folderName(workspace) })} onClose={onClose}>
      <div className="flex flex-col gap-3 overflow-y-auto px-4 pb-4 text-sm">
        <Caution>{t("trust.warning")}</Caution>
        <p className="text-soft">{t("trust.undo")}</p>
        <ProblemNotice error={trust.error} />
      </div>
      <div className="flex justify-end gap-2 border-t p-3">
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button look="primary" busy={trust.isPending} onClick={() => trust.mutate()}>
          {t("trust.confirm")}
        </Button>
      </div>
    </Modal>
  );
}

export function TrustPicker({ options: { workspace }, onError }: ComposerControlProps) {
  const { t } = useTranslation();
  const [warning, setWarning] = useState(false);
  const grants = useQuery(grantsQuery).data;
  const works = useQuery(sandboxQuery).data?.works;
  const distrust = useMutation({ mutationFn: revoke, onMutate: () => onError(null), onError });
  if (!workspace || !grants) return null;

  const grant = grants.find(
    (each) =>
      each.kind === TRUST.kind &&
      each.target === TRUST.target &&
      each.scope === TRUST.scope &&
      each.workspace === workspace,
  );
  const confinement = works === false ? "asking" : "sandboxed";
  const label = t("trust.label", { state: t(`trust.${grant ? "unconfined" : confinement}`) });
  const Confined = works ? ShieldCheck : Shield;
  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" aria-label={label} title={label} className="shrink-0">
            {grant ? <ShieldOff className="text-warn" /> : <Confined />}
            {grant && <span className="text-warn max-sm:hidden">{t("trust.unconfined")}</span>}
          </Button>
        }
      >
        <MenuItem
          icon={Confined}
          label={t(`trust.${confinement}`)}
          detail={t(`trust.${confinement}Detail`)}
          checked={!grant}
          onSelect={() => grant && distrust.mutate(grant.id)}
        />
        <MenuItem
          icon={ShieldOff}
          label={t("trust.unconfined")}
          detail={t("trust.unconfinedDetail")}
          checked={grant !== undefined}
          onSelect={() => setWarning(!grant)}
        />
      </Menu>
      {warning && <TrustWarning workspace={workspace} onClose={() => setWarning(false)} />}
    </>
  );
}
