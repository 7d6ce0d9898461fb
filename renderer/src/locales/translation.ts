/** Chinese has no singular form, so it has every key but those. */
export type Translation<English> = {
  [Key in Exclude<keyof English, `${string}_one`>]: English[Key] extends string
    ? string
    : Translation<English[Key]>;
};
