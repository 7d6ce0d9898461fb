import { Refusal } from "../../../api/refusal";
import type { Schemas } from "../../../api/types";
import { inBothLanguages } from "../../../locales/words";

export interface Attached {
  id: number;
  file: File;
}

const MB = 1024 * 1024;
const LIMITS = { files: 10, eachMb: 20, togetherMb: 50 };

let nextId = 1;

export function attach(file: File): Attached {
  return { id: nextId++, file };
}

/** The backend would refuse these too, but only after the whole upload. */
export function overLimit(files: Pick<File, "name" | "size">[]): Refusal | null {
  const refuse = (key: "tooMany" | "tooLarge" | "tooLargeTogether", limit: number, name = "") =>
    new Refusal(inBothLanguages((t) => t(`composer.${key}`, { limit, name })));
  const large = files.find(({ size }) => size > LIMITS.eachMb * MB);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length > LIMITS.files) return refuse("tooMany", LIMITS.files);
  if (large) return refuse("tooLarge", LIMITS.eachMb, large.name);
  return total > LIMITS.togetherMb * MB ? refuse("tooLargeTogether", LIMITS.togetherMb) : null;
}

export function toUpload({ file }: Attached): Promise<Schemas["Upload"]> {
  const { name } = file;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: String(reader.result).replace(/^[^,]*,?/, "") });
    reader.onerror = () => reject(new Refusal(inBothLanguages((t) => t("composer.unreadable", { name }))));
    reader.readAsDataURL(file);
  });
}
