import { CircleArrowDown } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import { navigate } from "../../app/navigation";
import { PageLink } from "../../app/PageLink";
import { useUpdate } from "./state";

export function UpdateWatcher() {
  useEffect(() => desktop?.updates.follow((state) => useUpdate.setState(state, true)), []);
  useEffect(() => desktop?.updates.onAsked(() => navigate("updates")), []);
  return null;
}

export function UpdateNotice() {
  const { t } = useTranslation();
  const status = useUpdate((state) => state?.status);
  if (status !== "ready" && status !== "waiting") return null;
  return (
    <div className="-mb-2 px-2 pt-2">
      <PageLink page="updates" id="notice">
        <CircleArrowDown className="text-accent" />
        {t(`updates.notice.${status}`)}
      </PageLink>
    </div>
  );
}
