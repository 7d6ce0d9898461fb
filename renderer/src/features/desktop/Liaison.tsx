import { use, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { desktop } from "../../api/desktop";
import { FeaturesContext } from "../../app/feature";
import { navigate } from "../../app/navigation";
import { actionsOf } from "../palette/actions";
import { closeOverlay } from "../palette/overlay";

/** Gives Electron the language for its menus, and carries out what they order. */
export function Liaison() {
  const features = use(FeaturesContext);
  const language = useTranslation().i18n.language === "zh" ? "zh" : "en";
  useEffect(() => void desktop?.setHabits({ language }), [language]);
  useEffect(
    () =>
      desktop?.onOrder((order) => {
        closeOverlay();
        if ("conversation" in order) return navigate("conversation", order.conversation);
        if ("page" in order) return navigate(order.page);
        actionsOf(features)
          .find(({ name }) => name === order.action)
          ?.run("");
        // A composer takes the focus as it appears, but this one may have been there already.
        if (order.action === "projects.new") document.querySelector<HTMLElement>("main textarea")?.focus();
      }),
    [features],
  );
  return null;
}
