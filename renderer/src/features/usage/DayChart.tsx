import { useTranslation } from "react-i18next";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import type { Schemas } from "../../api/types";
import { useFigures } from "./figures";

type Row = Schemas["UsageRow"];

interface Series {
  name: string;
  opacity: number;
  value: (row: Row) => number;
}

interface Props {
  title: string;
  rows: Row[];
  /** Stacked, from the bottom up. */
  series: Series[];
  tick: (value: number) => string;
  details: (row: Row) => [name: string, value: string][];
}

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-faint)", fontSize: 12 } };

export function DayChart({ title, rows, series, tick, details }: Props) {
  const { t } = useTranslation();
  const { day } = useFigures();
  const tip = (key: unknown) => {
    const row = rows.find((each) => each.key === key);
    return (
      <div role="status" className="floating min-w-40 px-3 py-2 text-xs">
        <p className="font-medium">{row && day(row.key)}</p>
        {(row ? details(row) : []).map(([name, value]) => (
          <p key={name} className="flex justify-between gap-4 tabular-nums">
            <span className="text-faint">{name}</span> {value}
          </p>
        ))}
      </div>
    );
  };
  return (
    <section aria-label={title}>
      <div className="mb-2 flex flex-wrap items-baseline gap-x-4">
        <h2 className="me-auto font-semibold max-sm:w-full">{title}</h2>
        {series.length > 1 &&
          series.map(({ name, opacity }) => (
            <p key={name} className="flex items-center gap-1.5 text-faint text-xs">
              <span className="size-2 rounded-xs bg-accent" style={{ opacity }} />
              {name}
            </p>
          ))}
      </div>
      <BarChart
        responsive
        data={rows}
        aria-label={t("usage.chart", { title })}
        barCategoryGap={rows.length > 100 ? 0 : "15%"}
        margin={{ top: 8 }}
        className="h-40 w-full"
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis {...AXIS} dataKey="key" tickFormatter={day} minTickGap={32} />
        <YAxis {...AXIS} tickFormatter={tick} tickCount={4} width={60} />
        <Tooltip
          content={({ label }) => tip(label)}
          cursor={{ fill: "var(--color-wash)" }}
          isAnimationActive={false}
        />
        {series.map(({ name, opacity, value }) => (
          <Bar
            key={name}
            dataKey={value}
            stackId="day"
            fill="var(--color-accent)"
            fillOpacity={opacity}
            maxBarSize={40}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </section>
  );
}
