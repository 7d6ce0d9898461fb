import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { socket } from "../../api/connection";
import { conversationsQuery } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { CopyButton } from "../../ui/CopyButton";
import { Select } from "../../ui/Field";
import { Loaded } from "../../ui/Loaded";
import { Scrollable } from "../../ui/Scrollable";

type Row = Schemas["LogRecord"] & { number: number };
type Level = Row["level"];

const SHOWN = 300;
const RECENT_CONVERSATIONS = 100;
const COLOURS: Record<Level, string> = { info: "text-faint", warning: "text-warn", error: "text-bad" };

/** Newest first, so that what is new needs no scrolling. */
function useLog(level: Level, conversation: string) {
  const [data, setData] = useState<Row[]>();
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another attempt opens the view again.
  useEffect(() => {
    let rows: Row[] = [];
    let number = 0;
    setError(null);
    return socket.live<Schemas["LogPage"]>(
      "log",
      { level, conversation: conversation || null, limit: SHOWN },
      {
        onRestart() {
          rows = [];
        },
        onData({ records }) {
          rows = [...records.map((record) => ({ ...record, number: number++ })).reverse(), ...rows].slice(
            0,
            SHOWN,
          );
          setData(rows);
        },
        onEnd(refusal) {
          setData(undefined);
          setError(refusal);
        },
      },
    ).close;
  }, [level, conversation, attempt]);
  return { data, error, refetch: () => setAttempt(attempt + 1) };
}

function asText(rows: Row[]): string {
  const line = (row: Row) =>
    `${new Date(row.at * 1000).toISOString()} ${row.level} ${row.conversation ?? "-"} ${row.source}: ${row.message}`;
  return rows.map(line).reverse().join("\n");
}

export function LiveLog() {
  const { t, i18n } = useTranslation();
  const [level, setLevel] = useState<Level>("info");
  const [conversation, setConversation] = useState("");
  const conversations = useQuery(conversationsQuery).data?.slice(0, RECENT_CONVERSATIONS) ?? [];
  const log = useLog(level, conversation);
  const clock = new Intl.DateTimeFormat(i18n.language, {
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
  });
  return (
    <section aria-label={t("health.log")} className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="flex-1 font-semibold">{t("health.log")}</h2>
        <Select
          aria-label={t("health.level")}
          value={level}
          onChange={({ target }) => setLevel(target.value as Level)}
        >
          {(Object.keys(COLOURS) as Level[]).map((value) => (
            <option key={value} value={value}>
              {t(`health.${value}AndAbove`)}
            </option>
          ))}
        </Select>
        <div className="w-44">
          <Select
            aria-label={t("health.conversation")}
            value={conversation}
            onChange={({ target }) => setConversation(target.value)}
          >
            <option value="">{t("health.anyConversation")}</option>
            {conversations.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </Select>
        </div>
        <CopyButton label={t("connection.copyLog")} text={asText(log.data ?? [])} />
      </div>
      <Loaded query={log}>
        {(rows) =>
          rows.length === 0 ? (
            <p className="rounded-lg border bg-sunken p-8 text-center text-faint text-sm">
              {t("health.logEmpty")}
            </p>
          ) : (
            <Scrollable className="max-h-112 rounded-lg border bg-sunken">
              <ol className="divide-y text-xs">
                {rows.map((row) => (
                  <li key={row.number} className="flex flex-wrap gap-x-3 px-3 py-1.5">
                    <time className="text-faint tabular-nums">{clock.format(row.at * 1000)}</time>
                    <span className={`w-14 ${COLOURS[row.level]}`}>{t(`health.${row.level}`)}</span>
                    <code className="wrap-anywhere min-w-0 flex-1 basis-56 whitespace-pre-wrap">
                      {row.message}
                    </code>
                    {!conversation && (
                      <span className="w-24 truncate text-end text-faint">
                        {conversations.find(({ id }) => id === row.conversation)?.title ?? row.conversation}
                      </span>
                    )}
                  </li>
                ))}
              </ol>
            </Scrollable>
          )
        }
      </Loaded>
      <p className="text-faint text-xs">{t("health.logNote")}</p>
    </section>
  );
}
