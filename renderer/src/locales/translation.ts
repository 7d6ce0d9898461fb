/** Chinese has no singular form, so it has every key but those. */
export type Translation<English> = {
  [Section in keyof English]: Record<Exclude<keyof English[Section], `${string}_one`>, string>;
};
