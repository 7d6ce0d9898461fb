import { use, useMemo } from "react";
import { type Action, type Feature, FeaturesContext } from "../../app/feature";
import { useNavigation } from "../../app/navigation";

export type NamedAction = Action & { name: string };

export function actionsOf(features: Feature[]): NamedAction[] {
  return features.flatMap((feature) =>
    Object.entries(feature.actions ?? {}).map(([name, action]) => ({
      ...action,
      name: `${feature.name}.${name}`,
    })),
  );
}

/** The actions that apply to the page on screen, and its conversation if it has one. */
export function useOffered(): { actions: NamedAction[]; conversation: string } {
  const features = use(FeaturesContext);
  const conversation = useNavigation(({ page, id }) => (page === "conversation" ? id : ""));
  return useMemo(
    () => ({
      actions: actionsOf(features).filter((action) => conversation || !action.inConversation),
      conversation,
    }),
    [features, conversation],
  );
}
