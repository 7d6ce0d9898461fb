import type { Schemas } from "../../api/types";

type Provider = Schemas["ProviderInfo"];

export interface ProviderValues {
  /** Absent for a provider that is being added. */
  known?: Provider;
  id: string;
  address: string;
  format: Provider["format"];
  key: string;
}

export function valuesOf(known?: Provider): ProviderValues {
  return {
    known,
    id: known?.id ?? "",
    address: known?.base_url ?? "",
    format: known?.format ?? "chat",
    key: "",
  };
}

/** What is untouched is left out, so that an address from the environment is not saved as the user's own. */
export function choiceOf({ known, id, address, format, key }: ProviderValues): Schemas["ProviderChoice"] {
  return {
    provider: id,
    base_url: address === known?.base_url ? null : address.trim(),
    format: format === known?.format ? null : format,
    key: key.trim() || null,
  };
}
