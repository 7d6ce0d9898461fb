import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { navigate } from "../../app/navigation";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/Loaded";
import { Segments } from "../../ui/Segments";
import { useFigures } from "./figures";
import { Meter } from "./Meter";
import { type Grouping, useUsage } from "./queries";

type Report = Schemas["UsageReport"];
type Row = Schemas["UsageRow"];

const GROUPINGS = ["conversation", "model", "tool", "user", "day"] as const;
const AT_FIRST = 10;
const MORE = 100;
const WIDE = "max-sm:hidden";

function Name({ row }: { row: Row }) {
  const name = useWords()(row.label);
  return row.can_open ? (
    <button
      type="button"
      title={name}
      onClick={() => navigate("conversation", row.key)}
      className="block max-w-full truncate rounded-sm hover:underline"
    >
      {name}
    </button>
  ) : (
    <p title={name} className={`truncate ${row.purpose && row.key ? "font-mono" : ""}`}>
      {name}
    </p>
  );
}

function Table({ report: { by, rows, total, currency } }: { report: Report & { by: Grouping } }) {
  const { t } = useTranslation();
  const { cost, count, percent } = useFigures();
  const weight = (row: Row) => (total.cost ? (row.cost ?? 0) : row.input + row.output);
  const heaviest = Math.max(...rows.map(weight));
  return (
    <table className="w-full whitespace-nowrap text-end text-sm tabular-nums">
      <thead className="text-faint text-xs">
        <tr className="border-b *:py-1.5 *:ps-5 *:font-medium">
          <th className="ps-0! text-start">{t(`usage.${by}`)}</th>
          <th className={WIDE}>{t("usage.requests")}</th>
          <th>{t("usage.tokens")}</th>
          <th className={WIDE}>{t("usage.cacheHits")}</th>
          <th>{t("usage.cost")}</th>
        </tr>
      </thead>
      <tbody>
        {(by === "day" ? rows.filter((row) => row.requests > 0).reverse() : rows).map((row) => (
          <tr key={`${row.purpose} ${row.key}`} className="border-b align-baseline *:py-2 *:ps-5">
            <th scope="row" className="w-full max-w-0 space-y-1 ps-0! text-start font-normal">
              <Name row={row} />
              <Meter share={weight(row) / (heaviest || 1)} />
            </th>
            <td className={`text-soft ${WIDE}`}>{count(row.requests)}</td>
            <td className="text-soft">{count(row.input + row.output)}</td>
            <td className={`text-soft ${WIDE}`}>{percent(row.cache_hit_rate)}</td>
            <td className={row.cost === null ? "text-faint" : ""}>
              {cost(row.cost, currency)}
              {row.cost !== null && row.unpriced_tokens > 0 && (
                <p className="text-faint text-xs leading-3">{t("usage.partlyUnpriced")}</p>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Breakdown({ days }: { days: number }) {
  const { t } = useTranslation();
  const [{ by, limit }, choose] = useState({ by: "conversation" as Grouping, limit: AT_FIRST });
  const query = useUsage(by, days, limit);
  return (
    <section aria-label={t("usage.breakdown")} className="flex min-h-96 flex-col gap-3">
      <div className="max-w-md">
        <Segments
          label={t("usage.breakdown")}
          value={by}
          options={GROUPINGS.map((value) => ({ value, label: t(`usage.${value}`) }))}
          onChange={(value) => choose({ by: value, limit: AT_FIRST })}
        />
      </div>
      <Loaded query={query}>
        {(report) => (
          <>
            <Table report={report} />
            {report.more > 0 && (
              <Button
                look="quiet"
                className="self-start"
                busy={query.isPlaceholderData}
                onClick={() => choose({ by, limit: limit + MORE })}
              >
                {t("usage.more", { number: Math.min(report.more, MORE) })}
              </Button>
            )}
            {report.by === "tool" && <p className="text-faint text-xs">{t("usage.toolNote")}</p>}
          </>
        )}
      </Loaded>
    </section>
  );
}
