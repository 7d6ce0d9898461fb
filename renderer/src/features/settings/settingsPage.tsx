import type { TFunction } from "i18next";
import type { LucideIcon } from "lucide-react";
import { type ComponentType, type FunctionComponent, lazy, use } from "react";
import { FeaturesContext } from "../../app/feature";

/** A row of the settings' own navigation. */
interface Place {
  order: number;
  icon: LucideIcon;
  title: (t: TFunction) => string;
}

const places = new WeakMap<object, Place>();
const SettingsFrame = lazy(async () => ({ default: (await import("./SettingsFrame")).SettingsFrame }));

/** Makes one of a feature's `pages` a part of the settings. */
export function settingsPage(place: Place, load: () => Promise<ComponentType>): FunctionComponent {
  const Content = lazy(async () => ({ default: await load() }));
  // biome-ignore lint/correctness/noComponentHookFactories: it runs once for each page, as a module loads.
  const Page = () => (
    <SettingsFrame>
      <Content />
    </SettingsFrame>
  );
  places.set(Page, place);
  return Page;
}

export function usePlaces(): (Place & { page: string })[] {
  return use(FeaturesContext)
    .flatMap((feature) => Object.entries(feature.pages ?? {}))
    .flatMap(([page, Page]) => {
      const place = places.get(Page);
      return place ? [{ ...place, page }] : [];
    })
    .sort((a, b) => a.order - b.order);
}
