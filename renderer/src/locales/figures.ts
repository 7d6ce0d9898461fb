export function moment(language: string, unixTime: number): string {
  return new Date(unixTime * 1000).toLocaleString(language, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}

export function roughly(language: string, count: number): string {
  return count.toLocaleString(language, { notation: "compact", maximumFractionDigits: 1 });
}

/** Most runs cost less than a cent, which two decimals would show as nothing. */
export function money(language: string, amount: number, currency: string): string {
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString(language, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    ...digits,
  });
}

const UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"];

export function fileSize(language: string, bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(bytes || 1) / 3), UNITS.length - 1);
  const unitDisplay = step ? "short" : "long";
  return (bytes / 1000 ** step).toLocaleString(language, {
    style: "unit",
    unit: UNITS[step],
    unitDisplay,
    maximumFractionDigits: 1,
  });
}
