import type { ComponentProps } from "react";
import { Field, Input } from "../../ui/Field";

export function NumberField({ label, ...rest }: ComponentProps<"input"> & { label: string }) {
  return <Field label={label}>{(control) => <Input {...control} type="number" required {...rest} />}</Field>;
}
